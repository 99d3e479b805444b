-- One row per standing term, with every voter's value.
select
    term,
    frequency,
    mean_probability,
    {% for voter in ballot.voters if voter.column not in ("frequency", "mean_probability") %}
    {{ voter.column }},
    {% endfor %}
    term_id
from standing
{% for voter in ballot.voters if voter.has_own_step %}
left join ({% include "voters/" ~ voter.name ~ ".sql" %}) as by_{{ voter.name }} using (term_id)
{% endfor %}

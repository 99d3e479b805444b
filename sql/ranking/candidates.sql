-- One row per standing term, with every voter's value.
select
    term,
    frequency,
    mean_probability,
    {% for voter in ballot.voters if voter.column not in ("frequency", "mean_probability") %}
    {{ voter.column }},
    {% endfor %}
    term_id
from {{ ref("standing") }}
{% for voter in ballot.voters if voter.has_own_step %}
left join {{ ref(voter.name) }} as by_{{ voter.name }} using (term_id)
{% endfor %}

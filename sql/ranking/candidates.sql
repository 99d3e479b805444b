-- One row per term that stands for election, with every voter's value.
{% set own_steps = ballot.voters | selectattr("has_own_step") | list %}
with standing as (
    select * from term_stats
    where frequency >= {{ ballot.min_frequency }}
    {% if ballot.pool %}
    order by frequency desc, term asc
    limit {{ ballot.pool }}
    {% endif %}
)

select
    term,
    frequency,
    mean_probability,
    {% for voter in ballot.voters if voter.column not in ("frequency", "mean_probability") %}
    {{ voter.column }},
    {% endfor %}
    term_id
from standing
{% for voter in own_steps %}
left join ({% include "voters/" ~ voter.name ~ ".sql" %}) as by_{{ voter.name }} using (term_id)
{% endfor %}

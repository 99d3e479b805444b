-- One row per candidate: its rank by each voter. Equal values share the best rank.
{% from "macros.jinja" import comparable %}
select
    *,
    {% for voter in ballot.voters %}
    rank() over (
        order by {{ comparable(voter.column) }} {{ voter.direction }} nulls last
    ) as {{ voter.name }}_rank,
    {% endfor %}
    (select count(*) from {{ ref("candidates") }}) as m
from {{ ref("candidates") }}
{% if depth is defined and ballot.voters | rejectattr("direction", "eq", "desc") | list == [] %}
-- A short cut: only the terms that some voter puts in its first {{ depth }}.
where
    {% for voter in ballot.voters %}
    {{ "or" if not loop.first }} {{ voter.column }} >= (
        select min(best.{{ voter.column }}) * (1 - sign(min(best.{{ voter.column }})) * 1e-9)
        from (
            select c.{{ voter.column }} from {{ ref("candidates") }} as c
            order by c.{{ voter.column }} desc limit {{ depth }}
        ) as best
    )
    {% endfor %}
{% endif %}

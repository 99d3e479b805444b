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
from {{ ref("front_runners" if depth is defined else "candidates") }}

-- One row per term on the stop list, in rank order. Words marked stop that have no rank come last.
with ranked as (
    {% if ballot.is_default %}
    select * from ranking
    {% else %}
    {% include "ranking/ranking.sql" %}
    {% endif %}
),

chosen as (
    select
        rank,
        term
    from ranked
    {% if screen %}
    where verdict = 'stop'
    {% else %}
    where term not in (select d.term from decisions as d where d.decision = 'keep')
    {% endif %}
    {% if length %}
    order by rank
    limit {{ length }}
    {% endif %}
)

select * from chosen
union
select
    ranked.rank,
    decisions.term
from decisions
left join ranked using (term)
where decisions.decision = 'stop'
order by rank nulls last, term

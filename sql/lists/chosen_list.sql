-- One row per term on the list that `ballot`, `screen` and `length` choose: the stop list's one definition.
select * from (
    select
        rank,
        term
    from {{ ref("election") }}
    {% if screen %}
    where verdict = 'stop'
    {% else %}
    where term not in (select d.term from {{ ref("decisions") }} as d where d.decision = 'keep')
    {% endif %}
    {% if length %}
    order by rank
    limit {{ length }}
    {% endif %}
) as chosen
union
select
    election.rank,
    decisions.term
from {{ ref("decisions") }}
left join {{ ref("election") }} using (term)
where decisions.decision = 'stop'

-- One row per term on the list that `ballot`, `screen`, `purpose` and `length` choose: the stop list's one definition.
select * from (
    select
        rank,
        term
    from {{ ref("election") }}
    {% if screen %}
    -- A closed class is listed whole. Its words that the corpus lacks have no rank.
    {{ "right" if ballot.min_frequency == 1 else "inner" }} join (
        select term from {{ ref("verdicts") }} where verdict = 'stop'
        {% if purpose == "topics" %}
        union all
        select term from {{ ref("topic_additions") }}
        {% elif purpose == "search" %}
        except
        select term from {{ ref("subjects") }}
        {% endif %}
    ) as stopped using (term)
    {% else %}
    where term not in (select d.term from {{ ref("decisions") }} as d where d.decision = 'keep')
    {% endif %}
    {% if length %}
    order by rank nulls last, term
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

{# materialized: scratch #}
-- One row per word, side and neighbour: how often they meet, and how often that neighbour meets any word.
{% from "macros.jinja" import is_break %}
with meetings as materialized (
    {% for side in ["left", "right"] %}
    {{ "union all" if not loop.first }}
    select
        {{ loop.first }} as is_left,
        word,
        near_{{ side }} as neighbour,
        count(*)::int as n,
        count_if(is_rare)::int as n_rare,
        count_if({{ is_break("far_" ~ side) }})::int as n_far_break,
        count_if(far_{{ side }} >= {{ first_form }})::int as n_far_word,
        count_if(far_{{ side }}_is_common)::int as n_far_common
    from {{ ref("occurrences") }}
    group by word, near_{{ side }}
    {% endfor %}
),

neighbours as (
    select
        is_left,
        neighbour,
        sum(n)::int as neighbour_n,
        sum(n_rare)::int as neighbour_n_rare
    from meetings
    group by is_left, neighbour
)

select *
from meetings
inner join neighbours using (is_left, neighbour)

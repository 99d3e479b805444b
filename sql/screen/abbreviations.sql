-- One row per term of `terms` that is mostly written in capitals. If most `judged_terms` are, capitals say nothing.
{% from "macros.jinja" import in_capitals %}
with capitals as (
    select
        term_id,
        sum(frequency) as written,
        sum(if({{ in_capitals("form") }}, frequency, 0)) as capitalised
    from {{ ref("forms") }}
    where
        term_id in (select t.term_id from {{ terms }} as t)
        or term_id in (select g.term_id from {{ judged_terms }} as g)
    group by term_id
)

select term_id
from capitals
qualify capitalised > written / 2 and sum(capitalised) over () < 0.5 * sum(written) over ()

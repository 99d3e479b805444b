-- One row per occurrence of `word`: `pieces` holds it at `place`, with up to `reach` words on each side.
{% from "macros.jinja" import many_words %}
with named as materialized (select form_id from {{ ref("named_forms") }}),

holding as (
    select doc_id from (
        select doc_id, unnest(pieces) as piece from {{ ref("passages") }}
        {{ many_words() }}
    ) as unnested
    where piece in (select named.form_id from named)
),

without_gaps as (
    select
        doc_id,
        first_position,
        list_filter(pieces, lambda piece: piece >= {{ first_form }}) as words
    from {{ ref("passages") }}
    where doc_id in (select h.doc_id from holding as h)
),

-- A long document is several passages, and a word near the edge of one has neighbours in the next.
padded as (
    select
        *,
        coalesce((lag(words) over in_order)[-({{ reach }}):], []) as before,
        list_concat(before, words, (lead(words) over in_order)[:{{ reach }}]) as with_neighbours
    from without_gaps
    window in_order as (partition by doc_id order by first_position, len(words))
),

found as (
    select
        *,
        unnest(list_filter(range(1, len(words) + 1), lambda i: list_contains(form_ids, words[i]))) as number
    from padded
    cross join (select list(form_id) as form_ids from named) as wanted
)

select
    doc_id,
    first_position + number - 1 as position,
    with_neighbours[greatest(len(before) + number - {{ reach }}, 1):len(before) + number + {{ reach }}] as pieces,
    least(len(before) + number, {{ reach }} + 1) as place
from found

-- Up to {{ lines }} rows per term of `wanted`: a line of its context, from the screen's sample.
--
-- With `is_searched`, the whole corpus is searched for the one term, however rare it is.
{% set passages = ref("passages_with" if is_searched else "sample") %}
with wanted_forms as (
    select form_id, term
    from {{ ref("forms") }}
    inner join {{ ref("term_sums") }} using (term_id)
    semi join {{ wanted }} using (term)
),

first_places as (
    select
        wanted_forms.term,
        places.passage,
        min(places.place) as place
    from (
        select passage, unnest(pieces) as form_id, generate_subscripts(pieces, 1) as place from {{ passages }}
    ) as places
    inner join wanted_forms using (form_id)
    group by wanted_forms.term, places.passage
    qualify
        row_number() over (partition by wanted_forms.term order by md5(wanted_forms.term || places.passage))
        <= {{ lines }}
),

windows as materialized (
    select
        first_places.term,
        first_places.passage,
        sample.pieces[greatest(first_places.place - 6, 1):first_places.place + 6] as pieces,
        least(first_places.place, 7) as place
    from first_places
    inner join {{ passages }} as sample using (passage)
)

select
    term,
    concat_ws(' ', '…', nullif(before, ''), '[' || form || ']', nullif(after, ''), '…') as line
from {{ apply("context_lines", windows="windows", keys="term, passage") }}
order by term, line

-- One row per passage of a partition's sample, spelt out: ids mean nothing outside the partition.
-- A gap is its number, which no word can be.
{% from "macros.jinja" import sample_words %}
with spelt as (
    select
        places.passage,
        list(coalesce(forms.form, places.piece::varchar) order by places.place) as words
    from (
        select
            passage,
            unnest(list_concat([piece_before], pieces, [piece_after])) as piece,
            unnest(range(len(pieces) + 2)) as place
        from {{ ref("sample") }}
    ) as places
    left join {{ ref("forms") }} on places.piece = forms.form_id
    group by places.passage
)

select distinct on (sample.passage)
    documents.name,
    documents.label,
    documents.length,
    documents.content_hash,
    sample.first_position,
    -- The passage is kept while this is under 1 / the corpus's tokens.
    sample.passage_hash / 4294967296 / {{ sample_words }} as share,
    spelt.words
from {{ ref("sample") }}
inner join spelt using (passage)
inner join {{ ref("documents") }} using (doc_id)

{# materialized: macro(n) #}
-- One row per run of n terms with nothing but spaces between them: no punctuation, line break, number or address.
--
-- Shannon (1948), "A mathematical theory of communication", section 3.
with dictionary as (
    -- A piece's term stands at its number. A gap has none, so an n-gram that would cross one is null.
    select list(term order by numbers.piece) as term_of
    from range(1, (select max(f.form_id) + 1 from {{ ref("forms") }} as f)) as numbers (piece)
    left join {{ ref("forms") }} on numbers.piece = forms.form_id
    left join {{ ref("term_sums") }} using (term_id)
),

whole_documents as (
    select flatten(list(pieces order by first_position)) as pieces from {{ ref("passages") }} group by doc_id
),

by_document as (
    select
        list_transform(pieces, lambda piece: term_of[piece]) as terms,
        -- The usual sizes are spelt out, which is several times as fast.
        list_transform(terms, lambda head, i: case
            when n < 1 then error('n must be 1 or more')
            when n = 2 then head || ' ' || terms[i + 1]
            when n = 3 then head || ' ' || terms[i + 1] || ' ' || terms[i + 2]
            else list_reduce(list_transform(range(n), lambda k: terms[i + k]), lambda so_far, t: so_far || ' ' || t)
        end) as found
    from whole_documents
    cross join dictionary
),

-- Each occurrence, and then each n-gram once for the document.
listed as (
    select
        unnest(list_concat(found, list_distinct(found))) as ngram,
        unnest(list_resize(repeat([true], len(found)), 2 * len(found), false)) as is_occurrence
    from (select found from by_document)
)

select
    ngram,
    count(*) filter (where is_occurrence) as frequency,
    count(*) filter (where not is_occurrence) as document_frequency
from listed
where ngram is not null
group by ngram

{# materialized: view #}
-- One row per word in a document.
with places as (
    select
        doc_id,
        first_position,
        list_concat([piece_before], pieces, [piece_after]) as padded,
        list_filter(range(2, len(pieces) + 2), lambda i: pieces[i - 1] >= {{ first_form }}) as word_places
    from {{ ref("passages", or_sample=true) }}
    -- One row, which DuckDB takes for hundreds. It counts a passage as one word, and would hold every word
    -- in memory to join them to the smaller vocabulary.
    cross join (select 1 from range(5000) as hint (i) where hint.i * hint.i = 0) as many_words
),

words as (
    select
        doc_id,
        first_position + generate_subscripts(word_places, 1) - 1 as position,
        unnest(list_select(padded, word_places)) as form_id,
        unnest(list_select(padded, list_transform(word_places, lambda i: i - 1))) as piece_before,
        unnest(list_select(padded, list_transform(word_places, lambda i: i + 1))) as piece_after
    from places
)

select
    words.doc_id,
    words.position,
    term_sums.term,
    forms.form,
    words.piece_before between {{ gap("line") }} and {{ gap("mark") }} as after_punctuation,
    words.piece_after between {{ gap("line") }} and {{ gap("mark") }} as before_punctuation
from words
inner join {{ ref("forms") }} using (form_id)
inner join {{ ref("term_sums") }} using (term_id)

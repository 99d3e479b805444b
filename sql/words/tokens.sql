-- One row per word in a document.
{% from "macros.jinja" import first_form %}
with places as (
    select
        doc_id,
        first_position,
        list_concat([piece_before], pieces, [piece_after]) as padded,
        list_filter(range(2, len(pieces) + 2), lambda i: pieces[i - 1] >= {{ first_form }}) as word_places
    from {{ prefix }}passages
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
    words.piece_before between 1 and 5 as after_punctuation,
    words.piece_after between 1 and 5 as before_punctuation
from words
inner join forms using (form_id)
inner join term_sums using (term_id)

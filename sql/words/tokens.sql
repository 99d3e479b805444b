{# materialized: view #}
-- One row per word in a document.
{% from "macros.jinja" import many_words %}
with places as (
    select
        doc_id,
        first_position,
        piece_before,
        pieces,
        piece_after,
        list_filter(pieces, lambda piece: piece >= {{ first_form }}) as words,
        list_filter(range(1, len(pieces) + 1), lambda i: pieces[i] >= {{ first_form }}) as word_places
    from {{ ref("passages", or_sample=true) }}
    {{ many_words() }}
),

-- The gaps are looked up only afterwards, so that a query which does not ask for them does not pay for them.
words as (
    select
        *,
        unnest(words) as form_id,
        unnest(range(1, len(words) + 1)) as number
    from places
),

spellings as (
    select
        forms.form_id,
        forms.form,
        term_sums.term
    from {{ ref("forms") }}
    inner join {{ ref("term_sums") }} using (term_id)
)

{% set kinds = ["line", "stop", "pause", "hyphen", "mark", "opening", "closing", "quote", "code", "heading"] %}
{% set punctuation %}in ({% for kind in kinds %}{{ gap(kind) }}{{ ", " if not loop.last }}{% endfor %}){% endset %}
select
    doc_id,
    first_position + number - 1 as position,
    spellings.term,
    spellings.form,
    coalesce(pieces[nullif(word_places[number] - 1, 0)], piece_before) {{ punctuation }} as after_punctuation,
    coalesce(pieces[word_places[number] + 1], piece_after) {{ punctuation }} as before_punctuation
from words
inner join spellings using (form_id)

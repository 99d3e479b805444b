-- One row per spelling with a capital that is the usual one for its term of `listed_terms`, as I is. US is no such
-- spelling of us, unless the whole corpus is in capitals.
with listed as (select term_id from {{ ref("term_sums") }} semi join {{ listed_terms }} using (term)),

abbreviations as {{ apply("abbreviations", terms="listed", judged_terms=ref("grammar_scores")) }},

spellings as (
    select
        form,
        frequency,
        term_id,
        regexp_matches(form, '^\p{Lu}') as is_capitalised
    from {{ ref("forms") }}
    semi join listed using (term_id)
    anti join abbreviations using (term_id)
)

select form
from spellings
-- A word that mostly opens sentences, as However does, is also taken for one.
qualify is_capitalised and frequency >= 5 and 2 * frequency > sum(frequency) over (partition by term_id)

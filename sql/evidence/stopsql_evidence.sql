{# materialized: table #}
-- One row per term that gets a verdict, being frequent or known as a function word: all the evidence on it.
{% set words = ref("language_words") %}
with terms as materialized (
    select
        term,
        term_sums.term_id,
        coalesce(term_sums.frequency, 0) as frequency
    from {{ ref("term_sums") }}
    right join (
        select term from {{ ref("grammar_scores") }}
        union
        select term from {{ words }} where word_class is not null or (translation_odds > 1 and not is_profiled)
        union
        select term from {{ ref("stopsql_negations") }}
    ) as judged using (term)
),

abbreviations as {{ apply("abbreviations", terms="terms", judged_terms=ref("grammar_scores")) }},

after_articles as (
    select
        word as term_id,
        sum(n) / any_value(word_n) as share
    from {{ ref("pairs") }}
    inner join {{ ref("word_counts") }} using (word)
    where is_left and neighbour in (
        select terms.term_id from terms inner join {{ words }} as w using (term) where w.word_class = 'articles'
    )
    group by word
),

priors as (select * from {{ seed("prior", ref("settings")) }} semi join terms using (term))

select
    term,
    terms.frequency,
    words.word_class,
    words.is_profiled,
    words.content_word_in,
    words.tagged,
    words.tagged_function,
    words.translated,
    words.gloss,
    round(translation_scores.by_translations, 6) as by_translations,
    coalesce(words.is_negation, false) as is_in_negative_sentences,
    round(1 / (1 + exp(-priors.log_odds::double)), 6) as prior,
    coalesce(priors.is_like_negation, false) as is_like_negation,
    round(weighed_scores.weighed_score, 6) as weighed_score,
    round(translation_scores.translation_score, 6) as translation_score,
    -- The corpus and the prior count as two more occurrences in the treebank.
    round(
        (words.tagged_function + 2 * coalesce(weighed_scores.weighed_score, scores.grammar_score, 0))
        / (nullif(words.tagged, 0) + 2),
        6
    ) as lexicon_score,
    terms.frequency >= 3 and terms.term_id in (select a.term_id from abbreviations as a) as is_abbreviation,
    coalesce(terms.term_id in (select n.term_id from {{ ref("names") }} as n), false)
    and not coalesce(words.is_capitalised, false) as is_name,
    -- As will is in probate records: far more frequent than usual, and behaving like a content word.
    coalesce(
        words.tagged >= 20 and terms.frequency / corpus_size.tokens >= greatest(0.002, 2.5 * words.usual_rate)
        and (scores.grammar_score < 0.1 or (scores.grammar_score < 0.7 and after_articles.share > 0.15))
        and words.word_class != 'determiners',
        false
    ) as is_topic
from terms
left join {{ words }} as words using (term)
left join priors using (term)
left join after_articles using (term_id)
left join {{ ref("weighed_scores") }} using (term)
left join {{ ref("translation_scores") }} using (term)
left join {{ ref("grammar_scores") }} as scores using (term)
cross join {{ ref("corpus_size") }}

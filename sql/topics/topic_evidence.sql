{# materialized: scratch #}
-- One row per term that is frequent enough to be filler, or in doubt: its information, and whether enough
-- documents hold it.
with measured as (
    select
        term,
        term_stats.term_id,
        term_stats.frequency,
        term_stats.document_entropy,
        term_stats.grammar_score,
        term_stats.frequency >= 20 and term_stats.document_frequency >= 0.02 * corpus_size.documents as is_common,
        coalesce(verdicts.screen_verdict, 'keep') as screen_verdict
    from {{ ref("term_stats") }}
    left join {{ ref("verdicts") }} using (term)
    cross join {{ ref("corpus_size") }}
    where term_stats.frequency >= 20 or verdicts.screen_verdict = 'review'
)

select * from {{ apply("information_of", terms="measured") }}

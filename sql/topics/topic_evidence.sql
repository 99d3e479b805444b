{# materialized: scratch #}
-- One row per term that is frequent enough to be filler, or in doubt: its information.
with measured as (
    select
        term,
        term_stats.frequency,
        term_stats.document_entropy,
        term_stats.grammar_score,
        coalesce(verdicts.screen_verdict, 'keep') as screen_verdict
    from {{ ref("term_stats") }}
    left join {{ ref("verdicts") }} using (term)
    where term_stats.frequency >= 20 or verdicts.screen_verdict = 'review'
)

select * from {{ apply("information_of", terms="measured") }}

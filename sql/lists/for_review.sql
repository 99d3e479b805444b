-- One row per term that a reader should see: those that the screen would stop or doubts, the first
-- {{ top }} of the ranking, and those already decided.
with ranked as materialized (select rank, term from {{ ref("ranking") }})

select
    term,
    coalesce(verdicts.verdict, 'keep') as verdict,
    coalesce(verdicts.basis, 'not judged') as basis,
    verdicts.decision as earlier_decision,
    decisions.reason as earlier_reason,
    ranked.rank,
    coalesce(term_stats.frequency, 0) as frequency,
    round(100 * term_stats.document_frequency / corpus_size.documents, 1) as percent_of_documents,
    round(term_stats.grammar_score, 2) as grammar_score
from ranked
full join {{ ref("verdicts") }} using (term)
left join {{ ref("decisions") }} using (term)
left join {{ ref("term_stats") }} using (term)
cross join {{ ref("corpus_size") }}
where
    ranked.rank <= {{ top }}
    or verdicts.decision is not null
    or verdicts.verdict = 'stop'
    -- A small corpus leaves most of its words in doubt; those seen once or twice are not worth a reader's time.
    or (verdicts.verdict = 'review' and (term_stats.frequency >= 3 or verdicts.basis = 'negation'))
order by ranked.rank nulls last, term

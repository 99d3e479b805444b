-- One row per term that a reader should see. First come the `top` likeliest undecided words that no earlier sheet
-- showed. Then, to check, the corpus's words that are stopped or decided, and the first `top` of the ranking.
with ranked as materialized (select rank, term from {{ ref("ranking") }}),

undecided as (
    select
        term,
        row_number() over (
            order by
                term in (select r.term from {{ ref("stopsql_reviewed") }} as r) asc,
                -- Whatever was held back for a reason of its own, as an acronym is, is likelier to stay.
                verdicts.basis in (select b.basis from {{ ref("stopsql_bases") }} as b where b.is_unlikely) asc,
                coalesce(verdicts.score, 0.5) desc,
                ranked.rank asc
        ) as place
    from ranked
    inner join {{ ref("verdicts") }} using (term)
    inner join {{ ref("stopsql_evidence") }} as evidence using (term)
    where verdicts.decision is null and verdicts.verdict != 'stop' and evidence.frequency >= 3
        and (verdicts.verdict = 'review' or verdicts.score >= 0.1)
    qualify place <= {{ top }}
)

select
    term,
    coalesce(verdicts.verdict, 'keep') as verdict,
    coalesce(verdicts.basis, 'not judged') as basis,
    verdicts.decision as earlier_decision,
    decisions.reason as earlier_reason,
    ranked.rank,
    coalesce(term_stats.frequency, 0) as frequency,
    round(100 * term_stats.document_frequency / corpus_size.documents, 1) as percent_of_documents,
    round(term_stats.grammar_score, 2) as grammar_score,
    round(verdicts.score, 2) as score,
    evidence.gloss as in_english
from ranked
full join {{ ref("verdicts") }} using (term)
left join undecided using (term)
left join {{ ref("decisions") }} using (term)
left join {{ ref("term_stats") }} using (term)
left join {{ ref("stopsql_evidence") }} as evidence using (term)
cross join {{ ref("corpus_size") }}
where
    undecided.place is not null
    or ranked.rank <= {{ top }}
    or verdicts.decision is not null
    or (ranked.rank is not null and (verdicts.verdict = 'stop' or term in (select n.term from {{ ref("negations") }} as n)))
order by undecided.place nulls last, verdicts.decision is not null, ranked.rank nulls last, term

-- One row per term that a reader should see. The questions come first. Then, to check, come the corpus's words that
-- are stopped or marked, its negations, and the first `top` of the ranking. What a reader has decided is left out.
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
    coalesce(questions.question, 'agree?') as question,
    evidence.gloss as in_english
from (select rank, term from {{ ref("ranking") }}) as ranked
full join {{ ref("verdicts") }} using (term)
left join {{ ref("questions") }} using (term)
left join {{ ref("decisions") }} using (term)
left join {{ ref("term_stats") }} using (term)
left join {{ ref("stopsql_evidence") }} as evidence using (term)
cross join {{ ref("corpus_size") }}
where case
    when verdicts.decision is not null then term not in (select r.term from {{ ref("stopsql_reviewed") }} as r)
    else
        questions.place is not null
        or ranked.rank <= {{ top }}
        or (ranked.rank is not null and verdicts.verdict = 'stop')
        or (ranked.rank is not null and term in (select n.term from {{ ref("negations") }} as n))
end
order by questions.place nulls last, verdicts.decision is not null, ranked.rank nulls last, term

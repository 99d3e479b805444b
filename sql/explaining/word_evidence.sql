-- One row per term of `wanted`: its verdict, and all that the verdict rests on.
select
    term,
    coalesce(verdicts.verdict, 'keep') as verdict,
    verdicts.screen_verdict,
    verdicts.decision,
    decisions.reason,
    bases.basis,
    bases.meaning,
    verdicts.score,
    verdicts.stop_from,
    grammar_scores.grammar_score,
    evidence.* exclude (term)
from {{ wanted }}
left join {{ ref("verdicts") }} using (term)
left join {{ ref("decisions") }} using (term)
left join {{ ref("grammar_scores") }} using (term)
left join {{ ref("stopsql_evidence") }} as evidence using (term)
inner join {{ ref("stopsql_bases") }} as bases on coalesce(verdicts.basis, 'not judged') = bases.basis

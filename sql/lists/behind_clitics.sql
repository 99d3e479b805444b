-- One row per word that is a listed word behind a proclitic, and shows no sign of being a content word.
with joined as (
    select
        proclitics.proclitic || listed_terms.term as term,
        listed_terms.term as host,
        proclitics.article
    from {{ listed_terms }}
    cross join {{ proclitics }}
    where length(listed_terms.term) > 1
)

select distinct joined.term
from joined
left join {{ ref("term_sums") }} as own on joined.term = own.term
left join {{ ref("term_sums") }} as host on joined.host = host.term
left join {{ ref("term_sums") }} as definite on joined.article || joined.term = definite.term
left join {{ ref("verdicts") }} on joined.term = verdicts.term
left join {{ ref("grammar_scores") }} on joined.term = grammar_scores.term
where
    joined.term not in (select l.term from {{ lookalikes }} as l)
    and joined.term not in (select n.term from {{ ref("negations") }} as n)
    and verdicts.decision is distinct from 'keep'
    -- What takes the article is a noun: الفهم shows that فهم is not ف + هم. A stray typing error shows nothing.
    and coalesce(definite.frequency, 0) <= coalesce(own.frequency, 0) / 100
    -- A word is more frequent bare than behind any one proclitic.
    and coalesce(own.frequency, 0) <= greatest(2 * host.frequency, 5)
    and not coalesce(grammar_scores.occurrences >= 50 and grammar_scores.grammar_score < 0.02, false)

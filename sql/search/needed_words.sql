-- One row per query that `listed_terms` would leave with nothing to search for, and the word that saves it: its rarest.
--
-- A negation alone is nothing to search for. A word that a person marked stop saves no query.
with words as (
    select
        query_terms.query,
        term,
        coalesce(term_sums.frequency, 0) as frequency,
        term in (select l.term from {{ listed_terms }} as l) as is_listed,
        verdicts.decision is not null as is_decided,
        coalesce(verdicts.basis = 'negation', false) as is_negation
    from {{ query_terms }}
    left join {{ ref("term_sums") }} using (term)
    left join {{ ref("verdicts") }} using (term)
)

select
    query,
    -- A word that no document has would find nothing.
    first(term order by frequency = 0, frequency, term) filter (where is_listed and not is_decided) as needed
from words
group by query
having bool_and(is_listed or is_negation) and needed is not null

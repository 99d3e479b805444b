-- One row per unlisted term that many queries hold and few documents do, as with "what".
select
    term,
    count(distinct query) / (select count(distinct q.query) from {{ query_terms }} as q) as of_queries,
    coalesce(any_value(term_sums.document_frequency), 0) / any_value(corpus_size.documents) as of_documents
from {{ query_terms }}
anti join {{ listed_terms }} using (term)
left join {{ ref("term_sums") }} using (term)
cross join {{ ref("corpus_size") }}
-- The corpus counts no numbers.
where regexp_matches(term, '\p{L}')
group by term
having count(distinct query) >= 3 and of_queries >= 0.03 and of_queries >= 4 * of_documents
order by of_queries desc, term asc

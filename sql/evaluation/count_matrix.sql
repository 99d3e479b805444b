-- One row per term in a document of `wanted_documents`. Columns are numbered by code points, so that a model
-- does not depend on the order of loading.
select
    wanted_documents.place as row,
    term_sums.term,
    counts.n,
    dense_rank() over (order by term_sums.term) - 1 as col
from {{ apply("counts", docs=wanted_documents) }} as counts
inner join {{ ref("term_sums") }} using (term_id)
inner join {{ wanted_documents }} using (doc_id)

{# materialized: view #}
-- One row per term in a document: its frequency and its probability there.
with counts as (
    select
        doc_id,
        counted.term_id,
        counted.n,
        documents.length
    from {{ apply("counts") }} as counted
    inner join {{ ref("documents") }} using (doc_id)
)

select
    probabilities.doc_id,
    term_sums.term,
    probabilities.n as frequency,
    probabilities.p as probability
from {{ apply("probability", counts="counts") }} as probabilities
inner join {{ ref("term_sums") }} using (term_id)

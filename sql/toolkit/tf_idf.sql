{# materialized: macro() #}
-- One row per term in a document: its probability there, weighed by how few documents hold it.
--
-- Spärck Jones (1972):  tf · idf = p · ln(N / document frequency).
select
    counts.doc_id,
    sums.term,
    counts.n / documents.length * ln(corpus_size.documents / sums.document_frequency) as tf_idf
from {{ apply("counts") }} as counts
inner join {{ ref("documents") }} using (doc_id)
inner join {{ ref("term_sums") }} as sums on counts.term_id = sums.term_id
cross join {{ ref("corpus_size") }}

-- One row per term in a document of `wanted_documents`. Columns are numbered by code points, so that a model
-- does not depend on the order of loading.
select
    wanted_documents.place as row,
    term_sums.term,
    count(*) as n,
    dense_rank() over (order by term_sums.term) - 1 as col
from (select doc_id, unnest(pieces) as form_id from passages semi join wanted_documents using (doc_id)) as pieces
inner join forms using (form_id)
inner join term_sums using (term_id)
inner join wanted_documents using (doc_id)
group by wanted_documents.place, term_sums.term

-- One row: what `listed_terms` takes out of the whole corpus. A posting is a term in a document (Savoy).
with listed as materialized (select * from {{ ref("term_sums") }} semi join {{ listed_terms }} using (term)),

removed_words as (
    select
        doc_id,
        count(*) as words
    from (select doc_id, unnest(pieces) as form_id from {{ ref("passages") }}) as pieces
    semi join (select form_id from {{ ref("forms") }} semi join listed using (term_id)) as listed_forms using (form_id)
    group by doc_id
)

select
    (select count(*) from {{ listed_terms }}) as terms,
    coalesce(sum(frequency), 0) / (select sum(t.frequency) from {{ ref("term_sums") }} as t) as tokens_removed,
    coalesce(sum(document_frequency), 0) / (select sum(t.document_frequency) from {{ ref("term_sums") }} as t)
        as postings_removed,
    (
        select count(*) from removed_words as r inner join {{ ref("documents") }} as d using (doc_id)
        where r.words = d.length
    ) as documents_emptied
from listed

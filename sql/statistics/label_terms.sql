-- One row per label and term of `terms`.
select
    documents.label,
    counts.term_id,
    sum(counts.n)::bigint as frequency,
    count(*) as document_frequency
from {{ apply("counts", terms=terms) }} as counts
inner join {{ ref("documents") }} using (doc_id)
where documents.label is not null
group by documents.label, counts.term_id

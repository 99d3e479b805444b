-- One row per label and term of `{{ terms }}`.
{% if prefix %}
select * from label_sums semi join {{ terms }} using (term_id)
{% else %}
select
    documents.label,
    counts.term_id,
    sum(counts.n)::bigint as frequency,
    count(*) as document_frequency
from ({% include "statistics/counts_of.sql" %}) as counts
inner join documents using (doc_id)
where documents.label is not null
group by documents.label, counts.term_id
{% endif %}

-- Brings the dropped copies that are `needed` back into the corpus, with the words of their twins.
insert into {{ ref("documents") }} by name
select
    dropped.*,
    twins.length
from {{ ref("stopsql_dropped") }} as dropped
inner join {{ ref("twins") }} using (doc_id);

insert into {{ ref("passages") }} by name
select passages.* replace (twins.doc_id as doc_id)
from {{ ref("passages") }}
inner join {{ ref("twins") }} on passages.doc_id = twins.twin_id;

delete from {{ ref("stopsql_dropped") }} where doc_id in (select n.doc_id from {{ needed }} as n);

{{ include("adjust_sums", sums=apply("sums_of_documents", docs=needed), sign="+") }};
{{ include("adjust_forms", form_counts=apply("forms_of_documents", docs=needed), sign="+") }};

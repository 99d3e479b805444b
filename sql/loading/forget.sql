-- Takes the documents that are leaving out of the corpus, and their share out of every sum.
{% set leaving = ref("leaving") %}
{{ include("adjust_sums", sums=apply("sums_of_documents", docs=leaving), sign="-") }};
{{ include("adjust_forms", form_counts=apply("forms_of_documents", docs=leaving), sign="-") }};

insert into {{ ref("stopsql_dropped") }} by name
select * exclude (length, language) from {{ ref("documents") }} semi join {{ needless }} using (doc_id);

delete from {{ ref("forms") }} where frequency = 0;
delete from {{ ref("term_sums") }} where frequency = 0;
{% for table in ["passages", "documents"] %}
delete from {{ ref(table) }} where doc_id in (select l.doc_id from {{ leaving }} as l);
{% endfor %}
{% for table in ["stopsql_dropped", "sources"] %}
delete from {{ ref(table) }} where source_id in (select s.source_id from {{ stale_sources }} as s);
{% endfor %}

-- Takes the words of the documents `docs` out of the corpus, and their share out of every sum.
{{ include("adjust_sums", sums=apply("sums_of_documents", docs=docs), sign="-") }};
{{ include("adjust_forms", form_counts=apply("forms_of_documents", docs=docs), sign="-") }};

delete from {{ ref("forms") }} where frequency = 0;
delete from {{ ref("term_sums") }} where frequency = 0;
delete from {{ ref("passages") }} where doc_id in (select d.doc_id from {{ docs }} as d)

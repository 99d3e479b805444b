-- Takes the words of the documents that hold an `outdated` piece out of the corpus, and keeps them in temporary tables.
create temp table recut_documents as
select doc_id, length from {{ ref("documents") }}
where doc_id in (
    select pieces.doc_id from (select p.doc_id, unnest(p.pieces) as piece from {{ ref("passages") }} as p) as pieces
    semi join {{ outdated }} using (piece)
);

create temp table recut_passages as
select doc_id, first_position, rowid as passage, pieces from {{ ref("passages") }}
semi join recut_documents using (doc_id);

create temp table recut_forms as select form_id, form from {{ ref("forms") }};

{{ include("forget_words", docs="recut_documents") }};

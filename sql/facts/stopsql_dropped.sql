-- One row per duplicate that --dedupe left out. It returns to documents if the copy that was kept goes.
create table {{ this }} (
    doc_id bigint,
    name varchar,
    label varchar,
    source_id uinteger,
    content_hash ubigint
)

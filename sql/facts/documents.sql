-- One row per document, empty ones too.
create table {{ this }} (  -- noqa: PRS
    doc_id bigint,
    name varchar using compression uncompressed,
    label varchar,
    length bigint,
    source_id uinteger,
    content_hash ubigint,
    language varchar
)

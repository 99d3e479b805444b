-- One row per label and term, over all the documents of a Spark load.
create table {{ this }} (
    label varchar,
    term_id uinteger,
    frequency bigint,
    document_frequency bigint
)

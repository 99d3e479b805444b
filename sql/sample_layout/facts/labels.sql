-- One row per label, over all the documents of a Spark load.
create table {{ this }} (
    label varchar,
    documents bigint,
    tokens bigint
)

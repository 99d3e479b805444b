-- One row per label, over all the documents of a Spark load.
create table labels (
    label varchar,
    documents bigint,
    tokens bigint
)

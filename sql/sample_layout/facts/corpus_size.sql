-- One row: the N and T of the formulas, over all the documents of a Spark load.
create table {{ this }} (
    documents bigint,
    tokens bigint,
    empty_documents bigint
)

-- One row per stretch of a document, up to 1,024 words and gaps, as integers. tokens is the
-- readable view of it.
create table {{ prefix }}passages (
    doc_id bigint,
    first_position bigint,
    piece_before uinteger,
    pieces uinteger[],
    piece_after uinteger
)

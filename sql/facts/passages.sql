-- One row per stretch of a document, up to 1,024 words and gaps, as integers. tokens is the
-- readable view of it.
--
-- Compressing the pieces and the vocabulary would save a third of the file, and slow a load by a tenth.
create table {{ this }} (  -- noqa: PRS
    doc_id bigint,
    first_position bigint,
    piece_before uinteger,
    pieces uinteger[] using compression uncompressed,
    piece_after uinteger
)

-- One row per exact spelling, by id. term_forms is the readable view of it.
create table {{ this }} (  -- noqa: PRS
    form_id uinteger,
    form varchar using compression uncompressed,
    term_id uinteger,
    frequency bigint
)

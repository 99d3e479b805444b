-- One row per file, or other input, that was loaded.
create table {{ this }} (
    source_id uinteger,
    path varchar,
    fingerprint varchar,
    options varchar,
    place bigint,
    is_deduped boolean,
    word_rules varchar,
    name varchar
)

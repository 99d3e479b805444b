-- One row per file, or other input, that was loaded.
create table sources (
    source_id uinteger,
    path varchar,
    fingerprint varchar,
    options varchar,
    dropped_duplicates bigint
)

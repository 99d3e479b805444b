-- One row per setting: the file's format version, and the choices that decide what a word is.
create table {{ this }} (
    name varchar,
    value varchar
)

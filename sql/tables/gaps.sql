-- One row per kind of thing that stands between words.
create table gaps (
    piece uinteger,
    kind varchar,
    symbol varchar
)

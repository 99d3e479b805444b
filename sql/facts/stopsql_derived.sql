-- One row per relation that stopsql derives from the others, and rebuilds when stopsql changes.
create table {{ this }} (
    name varchar,
    kind varchar,
    fingerprint varchar
)

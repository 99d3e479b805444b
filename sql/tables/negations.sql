-- One row per negation that the language profile names.
create table negations (
    term varchar
)

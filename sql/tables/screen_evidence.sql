-- One row: how much the screen had to go on.
create table screen_evidence (
    words bigint,
    fixed_pairs double
)

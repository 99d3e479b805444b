-- One row per term that a reader has seen on a review sheet, so that the next sheet carries on from there.
create table {{ this }} (
    term varchar
)

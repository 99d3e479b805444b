-- One row per word that a person has decided on. It beats the screen, and outlives every load.
create table {{ this }} (
    term varchar,
    decision varchar,
    reason varchar,
    spellings varchar[]
)

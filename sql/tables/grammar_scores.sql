-- One row per term that the screen judges: the 2,000 most frequent.
create table grammar_scores (
    term_id uinteger,
    term varchar,
    frequency_rank bigint,
    occurrences bigint,
    grammar_score double,
    features double[],
    is_abbreviation boolean
)

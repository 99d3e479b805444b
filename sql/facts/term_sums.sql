-- One row per term: sums over the documents that hold it, where it occurs n times in L words
-- and p = n / L. They add up across loads and machines. term_stats is the readable view of it.
create table {{ this }} (  -- noqa: PRS
    term_id uinteger,
    term varchar using compression uncompressed,
    frequency bigint,
    document_frequency bigint,
    sum_p hugeint using compression bitpacking,
    sum_p_squared hugeint using compression bitpacking,
    sum_p_log hugeint using compression bitpacking,
    sum_n_squared bigint,
    sum_n_log hugeint using compression bitpacking,
    sum_length bigint
)

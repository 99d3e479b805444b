-- One row per frequent term. The first {{ judged }} are judged; the rest show what words look like.
select
    term_id,
    term,
    row_number() over (order by frequency desc, term asc) as frequency_rank
from (
    select
        term_id,
        term,
        frequency
    from term_sums
    order by frequency desc, term asc
    limit {{ 2 * judged }}
)

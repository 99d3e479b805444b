-- One row per term: the sums so far, plus those of the latest counts.
select
    term_id,
    sum(columns(* exclude (term_id)))
from (
    select * from partial_sums
    union all
    select * from ({% include "statistics/sums.sql" %})
)
group by term_id

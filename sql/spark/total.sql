-- One row per key of `partial_sums`: the partitions' sums, added up.
select
    {{ keys }},
    sum(columns(* exclude ({{ keys }})))::decimal(38, 0)
from {{ partial_sums }}
group by {{ keys }}

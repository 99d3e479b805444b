-- One row per distinct frequency: the rank of the last term that has it.
select
    frequency,
    sum(count(*)) over (order by frequency desc)::bigint as rank
from {{ ref("term_sums") }}
group by frequency
order by rank

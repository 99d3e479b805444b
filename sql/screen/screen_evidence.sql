{# materialized: table #}
-- One row: how much the screen had to go on.
select
    (select s.words from {{ ref("sample_size") }} as s)::bigint as words,
    -- Of neighbours that chance would seldom bring together, the share that meet again and again.
    round(sum(if(neighbour > 0 and word > 0 and n >= 3 and n > 8 * word_n / words * neighbour_n, n, 0)) / sum(n), 6)
        as fixed_pairs
from {{ ref("pairs") }}
inner join {{ ref("word_counts") }} using (word)
cross join {{ ref("sample_size") }}

{# materialized: scratch #}
-- One row: the sample's words, the share of them that are rare, and the passage length that a word sees.
select
    sum(n)::double as words,
    sum(n_rare) / sum(n) as rare_share,
    sum(n * n) / sum(n) as passage_length
from (
    select
        count(*) as n,
        count_if(is_rare) as n_rare
    from {{ ref("occurrences") }}
    group by passage
)

{# materialized: view #}
-- One row per term, ranked by a Borda count.
select * from {{ ref("election") }}
order by rank

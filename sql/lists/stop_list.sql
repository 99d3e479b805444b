{# materialized: view #}
-- One row per term on the stop list, in rank order. Words that have no rank come last.
select * from {{ ref("chosen_list") }}
order by rank nulls last, term

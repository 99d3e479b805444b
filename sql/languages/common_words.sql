{# materialized: scratch #}
-- One row per frequent term: its share of the tokens.
select
    term,
    frequency,
    frequency / tokens as rate,
    frequency_rank
from {{ ref("frequent_terms") }}
cross join {{ ref("corpus_size") }}

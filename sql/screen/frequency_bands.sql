{# materialized: scratch #}
-- One row: common terms make up the first 20% of the tokens, and rare ones the last 30%.
with spectrum as (
    select
        frequency,
        (sum(sum(frequency)) over (order by frequency desc) - sum(frequency) / 2)
        / sum(sum(frequency)) over () as tokens_above
    from {{ ref("term_sums") }}
    group by frequency
)

select
    coalesce(min(frequency) filter (where tokens_above < 0.2), max(frequency)) as common_from,
    coalesce(max(frequency) filter (where tokens_above > 0.7), 0) as rare_up_to
from spectrum

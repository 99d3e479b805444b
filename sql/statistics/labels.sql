{# materialized: view #}
-- One row per label: its documents that hold a word, and their words.
select
    label,
    count(*) as documents,
    sum(length)::bigint as tokens
from {{ ref("documents") }}
where label is not null and length > 0
group by label

{# materialized: view #}
-- One row: the N and T of the formulas.
select
    count(*) filter (where length > 0) as documents,
    coalesce(sum(length), 0)::bigint as tokens,
    count(*) filter (where length = 0) as empty_documents
from {{ ref("documents") }}

-- One row: the documents whose words the file holds.
select
    count(*) as documents,
    max(length) as longest,
    sum(length)::bigint as tokens
from {{ ref("documents", or_sample=true) }}

-- One row: the documents that repeat another, among those whose hash leaves this remainder.
select coalesce(sum(copies - 1), 0)::bigint as duplicates
from (
    select count(*) as copies
    from {{ ref("documents", or_sample=true) }}
    where length > 0 and content_hash % {{ parts }} = {{ part }}
    group by content_hash
)

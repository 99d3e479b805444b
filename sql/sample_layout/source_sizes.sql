-- One row per source. A Spark load does not count its documents by source.
select
    path,
    null::bigint as documents
from {{ ref("sources") }}
order by place

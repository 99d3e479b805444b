-- From format 2: the highest doc_id is remembered, so that no later document gets the id of one that has gone.
-- Passages may now hold more kinds of gap, which needs no change here.
{{ changes("settings") }}

insert into settings
select 'stopsql_last_doc_id', coalesce(max(doc_id), 0)
from (
    select doc_id from {{ ref("documents", or_sample=true) }}
    union all
    select doc_id from stopsql_dropped
);

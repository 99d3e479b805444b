{# materialized: scratch #}
-- One row per dropped copy that is `needed` again: a document in the corpus that has its text.
select
    dropped.doc_id,
    -- A copy that this load is about to drop was stored without its words.
    arg_max(documents.doc_id, (documents.length, documents.doc_id)) as twin_id,
    max(documents.length) as length
from {{ ref("documents") }}
inner join (select * from {{ ref("stopsql_dropped") }} semi join {{ needed }} using (doc_id)) as dropped
    using (content_hash)
group by dropped.doc_id

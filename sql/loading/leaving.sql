{# materialized: scratch #}
-- One row per document that leaves the corpus: it is of `stale_sources`, or it is one of the `needless` copies.
select doc_id from {{ ref("documents") }} semi join {{ stale_sources }} using (source_id)
union all
select doc_id from {{ needless }}

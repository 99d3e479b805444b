-- One row per source: its documents.
select
    coalesce(sources.path, '(piped in, or from Python)') as path,
    count(documents.doc_id) as documents
from {{ ref("sources") }}
left join {{ ref("documents") }} using (source_id)
group by sources.place, sources.path
order by sources.place

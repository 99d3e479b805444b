-- One row per source: its documents. A Spark load does not count them by source.
select
    coalesce(sources.path, '(piped in, or from Python)') as path,
    {% if prefix %}
    null::bigint as documents
from sources
    {% else %}
    count(documents.doc_id) as documents
from sources
left join documents using (source_id)
group by sources.source_id, sources.path
    {% endif %}
order by sources.source_id

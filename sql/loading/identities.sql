-- One row per document, dropped ones too: what it is known by, and whether it is new or leaves.
--
-- A document without an id is named after its source, and known by the rest of that name. `successors` has the sources
-- that are read again, each with its new row. A pruned one has none.
with copies as (
    select doc_id, name, source_id, content_hash from {{ ref("documents") }}
    union all
    select doc_id, name, source_id, content_hash from {{ ref("stopsql_dropped") }}
),

origins as (
    select
        sources.source_id,
        -- Format 1 did not record a source's name.
        coalesce(sources.name, later.name, sources.path, 'stdin') as origin,
        json_exists(sources.options, 'split') as is_split,
        successors.source_id is not null as is_stale,
        is_stale and successor is null as is_pruned,
        coalesce(successor, sources.source_id) as lineage
    from {{ ref("sources") }}
    left join {{ successors }} on sources.source_id = successors.source_id
    left join {{ ref("sources") }} as later on successors.successor = later.source_id
),

known as (
    select
        *,
        doc_id >= {{ first_doc_id }} as is_new,
        name is not null and left(name, length(origin) + 1) not in (origin, origin || ':', origin || '/')
            as has_id,
        if(has_id, name, name[length(origin) + 1:]) as key,
        case when has_id then if(is_split, regexp_replace(name, ':\d+$', ''), name) end as id
    from copies
    inner join origins using (source_id)
),

compared as (
    select
        * exclude (name, origin, is_split),
        not is_new and coalesce(id in (select k.id from known as k where k.is_new), false) as has_new_id
    from known
)

select
    *,
    is_stale or (has_new_id and {{ is_update }}) as is_leaving
from compared
where is_new or is_stale or has_new_id

-- Deletes the sources that have `successors` or were pruned, and any piped text that has no document left.
delete from {{ ref("sources") }}
where
    source_id in (select s.source_id from {{ successors }} as s)
    or (path is null and source_id not in (
        select d.source_id from {{ ref("documents") }} as d
        union
        select d.source_id from {{ ref("stopsql_dropped") }} as d
    ))

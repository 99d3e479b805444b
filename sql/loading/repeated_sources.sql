-- One row per source, from `first_source_id` on, all of whose documents another source had brought before it.
with firsts as (
    select
        source_id,
        min(source_id) over (partition by content_hash) as first_source
    from {{ ref("documents") }}
    where length > 0
)

select source_id
from firsts
where source_id >= {{ first_source_id }}
group by source_id
having bool_and(first_source != source_id)
order by source_id

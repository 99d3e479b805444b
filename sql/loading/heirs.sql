-- One row per new document: the leaving one that it is the same as, with the user's `own_columns`, and its lasting id.
--
-- Two are the same if they have the same id. Without one that is unique, they have the same place in the same source.
with counted as (
    select
        *,
        row_number() over (partition by is_new, lineage, has_id, key order by doc_id) as occurrence,
        has_id and count_if(is_new) over by_key <= 1 and count_if(not is_new) over by_key <= 1 as is_unique
    from identities
    where is_new or is_leaving
    window by_key as (partition by has_id, key)
),

pairs as (
    select
        max(doc_id) filter (where is_new) as new_id,
        max(doc_id) filter (where not is_new) as old_id
    from counted
    group by if(is_unique, null, lineage), has_id, key, occurrence
    having new_id is not null
),

earlier as (
    {% for table in ["documents", "stopsql_dropped"] %}
    {{ "union all" if not loop.first }}
    select doc_id as old_id{% for name in own_columns %}, {{ name }} as own_{{ loop.index }}{% endfor %}

    from {{ ref(table) }}
    {% endfor %}
)

select
    *,
    coalesce(old_id, {{ first_doc_id }} - 1 + count_if(old_id is null) over (order by new_id))::bigint as lasting_id
from earlier
right join pairs using (old_id)

-- One row: how the new documents' ids meet those that the corpus had.
with by_name as (
    select
        any_value(id) as id,
        count_if(is_new) as new,
        count_if(has_new_id and not is_pruned) as old,
        count_if(has_new_id and not is_stale) as elsewhere,
        list_has_any(list(content_hash) filter (where is_new), list(content_hash) filter (where not is_new)) as is_same
    from identities
    where has_id
    group by key
),

by_id as (
    select
        id,
        -- A file that is read again replaces its own rows, however many had that id.
        bool_or(new > 1 or elsewhere + (old > elsewhere)::int > 1) as is_ambiguous,
        bool_or(old > 0) as is_known,
        bool_or(elsewhere > 0) as is_elsewhere,
        bool_and(coalesce(is_same, false)) as is_same
    from by_name
    group by id
)

select
    min(id) filter (where is_ambiguous) as ambiguous,
    count(*) filter (where is_known) as known_ids,
    count(*) filter (where is_known and is_same) as unedited,
    count(*) filter (where is_elsewhere) as in_other_sources,
    count(*) filter (where is_elsewhere and is_same) as same_in_other_sources,
    (select count(*) from identities as i where i.is_pruned) as pruned
from by_id

-- One row per copy that is in the corpus and should be dropped, or is dropped and should be in the corpus.
--
-- A text counts where it first stands, and again wherever a source was loaded without --dedupe. Blank texts all
-- stay, so that their ids still resolve. Only hashes that leave the remainder `part` are looked at.
with copies as (
    select doc_id, source_id, content_hash, true as is_in from {{ ref("documents") }}
    union all
    select doc_id, source_id, content_hash, false from {{ ref("stopsql_dropped") }}
)

select
    copies.doc_id,
    copies.is_in
from copies
inner join {{ ref("sources") }} using (source_id)
anti join {{ leaving }} using (doc_id)
where copies.content_hash % {{ parts }} = {{ part }} and copies.content_hash != {{ blank }}
qualify copies.is_in != (
    not sources.is_deduped
    or row_number() over (partition by copies.content_hash order by sources.place asc, is_in desc, doc_id asc) = 1
)

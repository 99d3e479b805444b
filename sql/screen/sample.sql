-- One row per passage that the screen reads: about {{ sample_size }} words, so its cost stays flat.
--
-- Passages are chosen by their document's hash, so the order of loading makes no difference.
with originals as (
    select
        content_hash,
        min(doc_id) as doc_id,
        min(length) as length
    from {{ prefix }}documents
    group by content_hash
),

lots as (
    select
        passages.*,
        originals.content_hash::hugeint * 4294967296 + passages.first_position as passage,
        (originals.content_hash % 4294967296 + passages.first_position * 2654435769 % 4294967296) % 4294967296 as lot
    from {{ prefix }}passages as passages
    inner join originals using (doc_id)
)

select *
from lots
where lot < 4294967296 * {{ sample_size }} / (select sum(o.length) from originals as o)

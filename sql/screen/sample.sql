{# materialized: scratch #}
-- One row per passage that the screen reads: about `sample_words` words, so its cost stays flat.
--
-- Each passage draws a lot from its document's hash, so the order of loading makes no difference.
-- Copies count once. Their share is judged from about 100,000 documents, so that memory stays flat too.
{% from "macros.jinja" import sample_words %}
with size as materialized (
    select
        sum(length) as words,
        (count(*) // 100000 + 1)::ubigint as step
    from {{ ref("documents", or_sample=true) }}
),

copies as (
    select
        min(length) as once,
        sum(length) as in_all
    from {{ ref("documents", or_sample=true) }}
    where content_hash // 4294967296 % (select s.step from size as s) = 0
    group by content_hash
),

bar as materialized (
    select
        4294967296 * {{ sample_words }} / (select s.words from size as s) * coalesce(sum(in_all) / sum(once), 1) as lot
    from copies
),

originals as (
    select
        content_hash,
        min(doc_id) as doc_id
    from {{ ref("documents", or_sample=true) }}
    -- A short document is one passage, whose lot is known already.
    where length > 100 or (content_hash % 4294967296 + 2654435769) % 4294967296 < (select b.lot from bar as b)
    group by content_hash
),

lots as (
    select
        passages.*,
        originals.content_hash::hugeint * 4294967296 + passages.first_position as passage,
        (originals.content_hash % 4294967296 + passages.first_position * 2654435769 % 4294967296) % 4294967296 as lot
    from {{ ref("passages", or_sample=true) }} as passages
    inner join originals using (doc_id)
)

select *
from lots
where lot < (select b.lot from bar as b)

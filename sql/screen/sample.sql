{# materialized: scratch #}
-- One row per passage that the screen reads: about `sample_words` words, so its cost stays flat.
--
-- Each passage gets a hash from its document's, and is read if that is under a threshold. So the order of loading
-- makes no difference. Copies count once. Their share is judged from about 100,000 documents, to keep memory flat.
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

threshold as materialized (
    select
        4294967296 * {{ words | default(sample_words) }} / (select s.words from size as s)
        * coalesce(sum(in_all) / sum(once), 1) as passage_hash
    from copies
),

originals as (
    select
        content_hash,
        min(doc_id) as doc_id
    from {{ ref("documents", or_sample=true) }}
    -- A short document is one passage, whose passage_hash is known already.
    where length > 100
        or (content_hash % 4294967296 + 2654435769) % 4294967296 < (select b.passage_hash from threshold as b)
    group by content_hash
),

hashed as (
    select
        passages.*,
        originals.content_hash::hugeint * 4294967296 + passages.first_position as passage,
        (originals.content_hash % 4294967296 + passages.first_position * 2654435769 % 4294967296) % 4294967296
            as passage_hash
    from {{ ref("passages", or_sample=true) }} as passages
    inner join originals using (doc_id)
)

select *
from hashed
where passage_hash < (select b.passage_hash from threshold as b)

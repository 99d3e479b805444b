-- One row per document that is evaluated: all that hold a word, or a sample that is drawn by content.
select
    doc_id,
    label,
    content_hash,
    length
from {{ ref("documents") }}
where length > 0
window so_far as (
    order by md5(content_hash || '/{{ random_seed }}'), doc_id rows between unbounded preceding and 1 preceding
)
qualify count(*) over so_far < {{ most_documents }} and coalesce(sum(length) over so_far, 0) < {{ most_tokens }}
order by content_hash, label, doc_id

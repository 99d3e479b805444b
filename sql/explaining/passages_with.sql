{# materialized: scratch #}
-- A few passages that hold the term in `wanted`, in the shape of the screen's sample.
select distinct on (passage)
    content_hash::hugeint * 4294967296 + first_position as passage,
    pieces
from {{ ref("passages", or_sample=true) }}
inner join (select doc_id, content_hash from {{ ref("documents", or_sample=true) }}) as documents using (doc_id)
where (doc_id, first_position) in (
    select (p.doc_id, p.first_position)
    from (select doc_id, first_position, unnest(pieces) as form_id from {{ ref("passages", or_sample=true) }}) as p
    inner join {{ ref("documents", or_sample=true) }} as d using (doc_id)
    where p.form_id in (select f.form_id from {{ ref("forms") }} as f semi join {{ wanted }} using (term_id))
    group by d.content_hash, p.doc_id, p.first_position
    order by d.content_hash, p.first_position
    limit 20
)

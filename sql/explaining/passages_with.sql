-- A few passages that hold the term in `wanted`, in the shape of the screen's sample.
select distinct on (passage)
    content_hash::hugeint * 4294967296 + first_position as passage,
    pieces
from {{ prefix }}passages
inner join {{ prefix }}documents using (doc_id)
where (doc_id, first_position) in (
    select (p.doc_id, p.first_position)
    from (select doc_id, first_position, unnest(pieces) as form_id from {{ prefix }}passages) as p
    inner join {{ prefix }}documents as d using (doc_id)
    where p.form_id in (select f.form_id from forms as f semi join wanted using (term_id))
    group by d.content_hash, p.doc_id, p.first_position
    order by d.content_hash, p.first_position
    limit 20
)

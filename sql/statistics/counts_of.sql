-- One row per document and term of `{{ terms }}`: doc_terms, for a few terms, by id.
select
    pieces.doc_id,
    wanted.term_id,
    count(*) as n
from (select doc_id, unnest(pieces) as form_id from passages) as pieces
inner join (select form_id, term_id from forms semi join {{ terms }} using (term_id)) as wanted using (form_id)
group by pieces.doc_id, wanted.term_id

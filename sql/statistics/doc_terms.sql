-- One row per term in a document: its frequency n there, and its probability p = n / length.
--
-- Alajmi et al., step 1.
with pieces as (
    select
        doc_id,
        unnest(pieces) as form_id
    from passages
),

counts as (
    select
        pieces.doc_id,
        forms.term_id,
        count(*) as frequency
    from pieces
    inner join forms using (form_id)
    group by pieces.doc_id, forms.term_id
)

select
    counts.doc_id,
    term_sums.term,
    counts.frequency,
    counts.frequency / documents.length as probability
from counts
inner join documents using (doc_id)
inner join term_sums using (term_id)

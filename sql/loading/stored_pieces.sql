-- One row per piece of the documents `docs`, as they were set aside, in order. `form` is null for a gap.
select
    pieces.doc_id,
    pieces.piece,
    recut_forms.form
from (
    select
        doc_id,
        first_position,
        passage,
        generate_subscripts(pieces, 1) as place,
        unnest(pieces) as piece
    from recut_passages
    semi join {{ docs }} using (doc_id)
) as pieces
left join recut_forms on pieces.piece = recut_forms.form_id
order by pieces.doc_id, pieces.first_position, pieces.passage, pieces.place

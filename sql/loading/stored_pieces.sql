-- One row per piece of the documents `docs`, in order. `form` is null for a gap.
select
    pieces.doc_id,
    pieces.piece,
    forms.form
from (
    select
        doc_id,
        first_position,
        rowid as passage,
        generate_subscripts(pieces, 1) as place,
        unnest(pieces) as piece
    from {{ ref("passages") }}
    semi join {{ docs }} using (doc_id)
) as pieces
left join {{ ref("forms") }} on pieces.piece = forms.form_id
order by pieces.doc_id, pieces.first_position, pieces.passage, pieces.place

-- One row per document of `docs` and variety of `weights` that has any of its first `pieces` pieces: their log odds,
-- and those as a share of what the variety's own text gets.
select
    doc_id,
    weights.variety,
    sum(weights.weight)::int as score,
    score / any_value(openings.size * weights.usual_weight) as explained
from (
    select
        doc_id,
        unnest(pieces[1:{{ pieces }}]) as form_id,
        least(len(pieces), {{ pieces }}) as size
    from {{ ref("passages", or_sample=true) }}
    semi join {{ docs }} using (doc_id)
    where piece_before = {{ gap("edge") }}
) as openings
inner join {{ weights }} as weights using (form_id)
group by doc_id, weights.variety

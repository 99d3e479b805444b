{# materialized: scratch #}
-- One row per variety and form that is one of its markers: its weight, and the mean weight of the variety's own words.
{% from "macros.jinja" import loosely_spelt, marker_weight %}
{% set all_markers = seed("markers", ref("settings")) %}
with terms as materialized (
    select term_id, term as spelling from {{ ref("term_sums") }} semi join {{ all_markers }} on term = spelling
    union
    select term_id, {{ loosely_spelt("term") }} from {{ ref("grammar_scores") }}
),

varieties as (
    select
        variety,
        (sum(per_million::bigint * {{ marker_weight() }}) / 1e6)::int as usual_weight
    from {{ all_markers }}
    group by variety
)

select
    forms.form_id,
    language,
    variety,
    {{ marker_weight() }} as weight,
    varieties.usual_weight
from {{ all_markers }}
inner join terms using (spelling)
inner join (select * from {{ ref("forms") }} semi join terms using (term_id)) as forms using (term_id)
inner join varieties using (variety)

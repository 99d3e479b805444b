{# materialized: scratch #}
-- One row per word in the sample, with two neighbours on each side.
--
-- A word that is repeated with the same four neighbours, as boilerplate is, counts once.
-- A `unit` is a term's id, or a gap's number negated. Terms that are not judged are pooled as `word` 0.
{% from "macros.jinja" import judged %}
{% set edge = gap("edge") %}
with windows as (
    select
        passage,
        unnest(list_concat([{{ edge }}, {{ edge }}], pieces)[:-3]) as far_left,
        unnest(list_concat([{{ edge }}], pieces)[:-2]) as near_left,
        unnest(pieces) as piece,
        unnest(list_concat(pieces, [{{ edge }}])[2:]) as near_right,
        unnest(list_concat(pieces, [{{ edge }}, {{ edge }}])[3:]) as far_right
    from {{ ref("sample") }}
),

distinct_windows as materialized (
    select
        * exclude (passage),
        min(passage) as passage,
        count(*) as copies
    from windows
    where piece >= {{ first_form }}
    group by all
),

units as materialized (
    select
        forms.form_id as piece,
        forms.term_id::int as unit,
        if(frequent_terms.frequency_rank <= {{ judged }}, forms.term_id, 0)::int as word,
        regexp_matches(forms.form, '^\p{Lu}') as is_capital,
        term_sums.frequency >= frequency_bands.common_from as is_common,
        term_sums.frequency <= frequency_bands.rare_up_to as is_rare
    from {{ ref("forms") }}
    semi join distinct_windows on forms.form_id = distinct_windows.piece
    inner join {{ ref("term_sums") }} using (term_id)
    left join {{ ref("frequent_terms") }} using (term_id)
    cross join {{ ref("frequency_bands") }}
    union all by name
    select
        piece,
        -plain_piece::int as unit
    from {{ ref("gaps") }}
)

select
    self.word,
    self.is_capital,
    self.is_rare,
    w.passage,
    w.copies,
    {% for side in ["left", "right"] %}
    {{ side }}_unit.unit as near_{{ side }},
    w.far_{{ side }},
    w.far_{{ side }} in (select u.piece from units as u where u.is_common)
        as far_{{ side }}_is_common{{ "," if loop.first }}
    {% endfor %}
from distinct_windows as w
inner join units as self on w.piece = self.piece
inner join units as left_unit on w.near_left = left_unit.piece
inner join units as right_unit on w.near_right = right_unit.piece

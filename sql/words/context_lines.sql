-- One row per row of `windows`, which `keys` identify: its `pieces` spelt out before, at and after its `place`.
select
    {{ keys }},
    {% for name, side in [("before", "<"), ("form", "="), ("after", ">")] %}
    coalesce(array_to_string(list_transform(
        list_filter(spelt, lambda one: one[1] {{ side }} place and one[2] != ''), lambda one: one[2]
    ), ' '), '') as "{{ name }}"{{ "," if not loop.last }}
    {% endfor %}
from (
    select
        {{ keys }},
        place,
        list_sort(list((number, coalesce(forms.form, gaps.symbol)))) as spelt
    from (select *, unnest(pieces) as piece, generate_subscripts(pieces, 1) as number from {{ windows }}) as unnested
    left join (
        select * from {{ ref("forms") }} where form_id in (select unnest(w.pieces) from {{ windows }} as w)
    ) as forms on unnested.piece = forms.form_id
    left join {{ ref("gaps") }} on unnested.piece = gaps.piece
    group by {{ keys }}, place
) as lines

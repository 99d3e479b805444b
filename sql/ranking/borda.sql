-- One row per candidate, or for the first `top`: its Borda points and its place.
--
-- Alajmi et al., step 4: among m candidates, a voter's rank r earns m − r + 1 points.
-- Ties go to the higher mean probability, then to the term's code points.
{% from "macros.jinja" import comparable %}
{% set best_first = "points desc, " ~ comparable("mean_probability") ~ " desc, term asc" %}
select
    *,
    row_number() over (order by {{ best_first }}) as rank
from (
    select
        *,
        {% for voter in ballot.voters %}
        {{ "+ " if not loop.first }}(m - {{ voter.name }}_rank + 1){{ " as points" if loop.last }}
        {% endfor %}
    from {{ ref("voter_ranks") }}
    {% if top is defined and top %}
    order by {{ best_first }}
    limit {{ top }}
    {% endif %}
)

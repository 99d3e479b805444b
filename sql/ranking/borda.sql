-- One row per candidate: its Borda points and its place.
--
-- Alajmi et al., step 4: among m candidates, a voter's rank r earns m − r + 1 points.
-- Ties go to the higher mean probability, then to the term's code points.
{% from "macros.jinja" import comparable %}
select
    *,
    {% for voter in ballot.voters %}
    {{ "+ " if not loop.first }}(m - {{ voter.name }}_rank + 1){{ " as points," if loop.last }}
    {% endfor %}
    row_number() over (order by points desc, {{ comparable("mean_probability") }} desc, term asc) as rank
from {{ ref("voter_ranks") }}

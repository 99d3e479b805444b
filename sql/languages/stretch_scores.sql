{# materialized: scratch #}
-- One row per stretch and language that has any of its words: the log odds of its best variety, by naive Bayes.
{% from "macros.jinja" import marker_weight %}
{% set stretches = ref("stretches") %}
with weights as materialized (
    select
        language,
        variety,
        spelling,
        {{ marker_weight() }} as weight
    from {{ seed("markers", ref("settings")) }}
    semi join {{ stretches }} using (spelling)
),

by_variety as (
    select
        stretch,
        variety,
        sum(weight)::int as score
    from {{ stretches }}
    inner join weights using (spelling)
    group by stretch, variety
)

select
    stretch,
    language,
    max(score) as score
from by_variety
inner join (select distinct variety, language from weights) as varieties using (variety)
group by stretch, language

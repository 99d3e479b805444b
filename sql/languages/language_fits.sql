-- One row per language that has stretches: how well its best variety fits them.
--
-- A language's own text shows nearly all of its 100 commonest words that a text of that size should. A relative's
-- text shows only those that the two share. `fit` is that share.
{% from "macros.jinja" import marker_weight %}
{% set assigned = ref("stretch_languages") %}
with observed as materialized (
    select
        language,
        spelling,
        count(*) as n
    from {{ ref("stretches") }}
    inner join {{ assigned }} using (stretch)
    group by language, spelling
),

sizes as (
    select
        language,
        sum(n) as words,
        -- A text that repeats itself shows no more markers than a shorter one with its vocabulary (Heaps' law).
        least(words, pow(count(*), 1.15)) as fresh_words
    from observed
    group by language
),

expected as (
    select
        *,
        {{ marker_weight() }} as weight,
        words * per_million / 1e6 as usual_n
    from {{ seed("markers", ref("settings")) }}
    inner join sizes using (language)
    left join observed using (language, spelling)
)

select
    language,
    variety,
    words,
    count_if(place <= 100 and n >= usual_n / 4) as markers_seen,
    round(sum(if(place <= 100, 1 - exp(-fresh_words * per_million / 1e6), 0)), 6) as markers_due,
    round(markers_seen / markers_due, 6) as fit,
    -- Their log odds, as a share of what the language's own text gets.
    round(sum(n * weight) / sum(usual_n * weight), 6) as explained
from expected
group by language, variety, words
qualify row_number() over (partition by language order by fit desc, variety asc) = 1

{# materialized: scratch #}
-- One row per askable term and trait: a neighbour, a run of its letters, its start, a feature that the screen measured,
-- or the trait that all words share.
--
-- Each kind is scaled, so that two words' dot product is 2 · the cosine of their neighbours + 4 · that of their
-- letters + 3 · that of their starts + about the correlation of their features + 1.
{% from "macros.jinja" import fixed_point %}
with neighbours as (
    select
        word as term_id,
        if(is_left, 'after ', 'before ') || neighbour as trait,
        -- A neighbour that most words have says little.
        n * pow(ln(judged.terms / count(*) over (partition by is_left, neighbour)), 2) as squared
    from {{ ref("pairs") }}
    cross join (select count(*) + 1 as terms from {{ ref("askable") }}) as judged
    where word > 0
),

runs as materialized (
    select
        term_id,
        start,
        letters,
        substring('<' || term || '>', start, letters) as run
    from (select term_id, term, unnest(range(1, length(term) + 2)) as start from {{ ref("askable") }})
    cross join range(2, 6) as sizes (letters)
    where start + letters <= length(term) + 3
),

features as (
    select
        term_id,
        frequency_rank <= 1000 as is_common,
        unnest(map_keys(features)) as feature,
        unnest(map_values(features))::decimal(9, 4) as value
    from {{ ref("grammar_scores") }}
),

spreads as (
    select
        feature,
        avg(value) as mean,
        (sqrt(greatest(avg(value * value) - mean * mean, 0)) + 0.001) * sqrt(count(*) over ()) as spread
    from features
    where is_common
    group by feature
),

scaled (term_id, trait, value) as (
    select
        term_id,
        trait,
        sqrt(2 * squared * pow(2, 30) / sum({{ fixed_point("squared", bits=30) }} + 1) over (partition by term_id))
    from neighbours
    union all
    select term_id, 'holds ' || run, sqrt(4 / count(*) over (partition by term_id))
    from (select distinct term_id, run from runs where letters <= 4)
    union all
    select term_id, 'starts ' || run, sqrt(3 / count(*) over (partition by term_id)) from runs where start = 1
    union all
    select term_id, feature, (value - mean) / spread from features inner join spreads using (feature)
    union all
    select term_id, 'any word', 1 from {{ ref("askable") }}
)

select
    term_id,
    (dense_rank() over (order by trait))::int as trait,
    value
from scaled

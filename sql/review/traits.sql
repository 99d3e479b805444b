{# materialized: scratch #}
-- One row per askable term and trait: a neighbour on one side, a run of its letters, or the trait that all words share.
--
-- Each kind is scaled to the same length in every word, so two words' dot product is
-- 2 · the cosine of their neighbours + 4 · the cosine of their spellings + 1.
with neighbours as (
    select
        word as term_id,
        if(is_left, 'after ', 'before ') || if(
            neighbour < 0 or neighbour in (select g.term_id from {{ ref("grammar_scores") }} as g where g.frequency_rank <= 100),
            neighbour, 0
        ) as trait,
        sum(n) as n
    from {{ ref("pairs") }}
    group by all
),

spellings as (
    select distinct
        term_id,
        'spelt ' || substring('<' || term || '>', start, letters) as trait
    from (select term_id, term, unnest(range(1, length(term) + 2)) as start from {{ ref("askable") }})
    cross join range(2, 5) as sizes (letters)
    where start + letters <= length(term) + 3
),

scaled (term_id, trait, value) as (
    select term_id, trait, sqrt(2 * n / sum(n) over (partition by term_id)) from neighbours
    union all
    select term_id, trait, sqrt(4 / count(*) over (partition by term_id)) from spellings
    union all
    select term_id, 'any word', 1 from {{ ref("askable") }}
)

select
    term_id,
    (dense_rank() over (order by trait))::int as trait,
    value
from scaled

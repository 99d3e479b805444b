-- One row per term of `terms` that two passages hold: how much more alike its passages are than any two.
--
-- It is the mean of v · v' over pairs of different passages, weighted by n · n', where v is a passage's vector b
-- less the mean vector m, and without the term's own dimension. With M = Σn, the pairs add up to
--   |Σ n·b|² − Σ n²·|b|²  −  2 Σ n·(M − n)·(b · m)  +  (M² − Σn²)·|m|²
{% from "macros.jinja" import fixed_point, real %}
{% macro total(value) %}{{ real("sum(" ~ fixed_point("(" ~ value ~ ")", bits=30) ~ ")", bits=30) }}{% endmacro %}
with vectors as materialized (select * from {{ ref("passage_vectors") }} where dimension is not null),

size as materialized (
    select
        count(*) as passages,
        sum(words) as tokens,
        -- Taking the sample's own mean away makes any two of its passages this much unlike.
        sum(words * words) / (tokens * tokens - sum(words * words)) as bias
    from (select distinct passage, words from vectors)
),

-- A long passage holds more of every word, so it weighs more: a word that falls by chance then scores 0.
centre as materialized (
    select
        term_id,
        sum(words * weight) / (select s.tokens from size as s) as mean
    from vectors
    group by term_id
),

leanings as (
    select
        passage,
        {{ total("weight * mean") }} as towards_mean
    from vectors
    inner join centre using (term_id)
    group by passage
),

holders as materialized (
    select
        *,
        sum(n) over (partition by term_id)::double as in_all
    from {{ ref("passage_vectors") }}
    semi join {{ terms }} using (term_id)
),

summed as (
    select
        term_id,
        {{ total("part * part") }} as squared
    from (
        select
            holders.term_id,
            sum(holders.n * vectors.weight) as part
        from holders
        inner join vectors using (passage)
        where holders.term_id != vectors.term_id
        group by holders.term_id, vectors.dimension
    )
    group by term_id
),

singly as (
    select
        term_id,
        count(*) as passages,
        sum(n * (in_all - n)) as pairs,
        {{ total("n * n * (1 - weight * weight)") }}
        + 2 * {{ total("n * (in_all - n) * (towards_mean - weight * coalesce(mean, 0))") }} as alone,
        coalesce(any_value(mean * mean), 0) as own_mean
    from holders
    inner join leanings using (passage)
    left join centre using (term_id)
    group by term_id
    having count(*) > 1
)

select
    term_id,
    singly.passages,
    singly.passages / size.passages as share_of_passages,
    (coalesce(squared, 0) - alone) / pairs + mean_squared - own_mean + (1 - mean_squared) * size.bias as likeness
from singly
left join summed using (term_id)
cross join (select {{ total("mean * mean") }} as mean_squared from centre)
cross join size

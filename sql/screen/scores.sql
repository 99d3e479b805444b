-- One row per word: the output of a network with one hidden layer, from 0 to 1.
with vectors as (
    select
        word,
        list(value order by feature) as features
    from {{ features }}
    group by word
),

outputs as (
    select
        vectors.word,
        any_value(vectors.features) as features,
        sum(units.output * greatest(list_dot_product(units.weights, vectors.features) + units.bias, 0)) as log_odds
    from vectors
    cross join screen_weights as units
    where units.pass = {{ network }}
    group by vectors.word
)

select
    *,
    1 / (1 + exp(-log_odds)) as score
from outputs

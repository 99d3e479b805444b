-- One row per word of `features`: the output of the network `number`, from 0 to 1. It has one hidden layer.
--
-- A unit's weights come with the names of their features, and each word's values are put in that order.
with units as (select * from {{ seed("screen_weights") }} where pass = {{ number }}),

inputs as (
    select
        unnest(features) as feature,
        generate_subscripts(features, 1) as place
    from (select distinct features from units)
),

vectors as (
    select
        word,
        list(value order by place) as vector
    from {{ features }}
    inner join inputs using (feature)
    group by word
)

select
    vectors.word,
    sum(units.output * greatest(list_dot_product(units.weights, vectors.vector) + units.bias, 0)) as log_odds,
    1 / (1 + exp(-log_odds)) as score
from vectors
cross join units
group by vectors.word

-- One row per feature of the term in `wanted`: how much higher the log-odds are than they would be
-- if that feature had the corpus's usual value.
with own as (
    select
        unnest(map_keys(features)) as feature,
        unnest(map_values(features)) as value
    from {{ ref("grammar_scores") }}
    semi join {{ wanted }} using (term_id)
),

-- The term as it is, under the name '', and once more without each feature.
variants as (
    select
        left_out.feature as word,
        own.feature,
        if(own.feature = left_out.feature, 0, own.value) as value
    from own
    cross join (
        select o.feature from own as o
        union all
        select ''
    ) as left_out
),

scores as {{ apply("network", features="variants", number=2) }}

select
    own.feature,
    own.value,
    actual.log_odds - scores.log_odds as influence
from own
inner join scores on own.feature = scores.word
inner join scores as actual on actual.word = ''
order by abs(influence) desc, own.feature asc

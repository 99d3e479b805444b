{# materialized: scratch #}
-- One row per word and feature that the second pass reads: those of the first, and the first pass's
-- scores of the word's neighbours and of its peers, the words that stand in the same places.
{% from "macros.jinja" import centred %}
with scored as materialized (
    select
        pairs.is_left,
        pairs.word,
        pairs.neighbour,
        pairs.n,
        pairs.neighbour_n,
        pairs.n * coalesce(own.score, 0) as own_score,
        pairs.n * coalesce(other.score, 0) as neighbour_score
    from {{ ref("pairs") }}
    left join {{ ref("first_scores") }} as own on pairs.word = own.word
    left join {{ ref("first_scores") }} as other on pairs.neighbour = other.word
),

places as (
    select
        is_left,
        neighbour,
        sum(own_score) as place_score,
        sum(sum(own_score)) over () / sum(sum(n)) over () as usual
    from scored
    group by is_left, neighbour
),

sides as materialized (
    select
        word,
        if(is_left, 'left_', 'right_') as side,
        (sum(neighbour_score) + 3 * any_value(usual)) / (sum(if(neighbour > 0, n, 0)) + 3) as neighbours,
        sum(n * ln(((place_score - own_score + 3 * usual) / (neighbour_n - n + 3) + 0.02) / (usual + 0.02)))
        / (sum(n) + 2) as peers
    from scored
    inner join places using (is_left, neighbour)
    group by word, is_left
),

measured (word, feature, value) as (
    select word, side || 'grammar_neighbours', neighbours from sides
    union all
    select word, side || 'grammar_peers', peers from sides
)

{{ centred("measured", ref("judged_words")) }}
union all
select * from {{ ref("first_features") }}

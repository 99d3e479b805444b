-- One row per word and feature: how the word sits among its neighbours. data/screen/features.toml says
-- what each feature means. Every estimate is pulled towards the corpus's own where the counts are small.
{% from "macros.jinja" import is_break %}
with sides as materialized (
    select
        word,
        if(is_left, 'left_', 'right_') as side,
        any_value(word_n) as total,
        sum(if({{ is_break("-neighbour") }}, n, 0)) as breaks,
        sum(if(neighbour = -{{ gap("hyphen") }}, n, 0)) as hyphens,
        sum(if(neighbour > 0, n, 0)) as word_neighbours,
        sum(if(neighbour > 0, n_far_break, 0)) as far_breaks,
        sum(n_far_word) as far_words,
        sum(n_far_common) as far_common,
        -- Pointwise mutual information with the neighbour, leaving this meeting out.
        sum(n * ln(((n - 1) * words / neighbour_n + 2) / (word_n + 1))) as attachment,
        -- How often the place beside that neighbour is taken by rare words, when not by this one.
        sum(
            n * ln(((neighbour_n_rare - n_rare + 3 * rare_share) / (neighbour_n - n + 3) + 0.01) / (rare_share + 0.01))
        ) as rare_peers
    from {{ ref("pairs") }}
    inner join {{ ref("word_counts") }} using (word)
    cross join {{ ref("sample_size") }}
    group by word, is_left
),

shares (word, feature, hits, total) as (
    select word, side || 'break', breaks, total from sides
    union all
    select word, side || 'hyphen', hyphens, total from sides
    union all
    select word, side || 'far_break', far_breaks, word_neighbours from sides
    union all
    select word, side || 'far_common', far_common, far_words from sides
    union all
    select word, 'capital', n_capital, n_after_word from {{ ref("word_counts") }}
),

smoothed as (
    select
        word,
        feature,
        (hits + 4 * (sum(hits) over corpus + 0.5) / (sum(total) over corpus + 1)) / (total + 4) as share
    from shares
    window corpus as (partition by feature)
)

select word, feature, ln((share + 0.02) / (1.02 - share)) as value from smoothed
union all
select word, side || 'attachment', attachment / (total + 2) from sides
union all
select word, side || 'rare_peers', rare_peers / (total + 2) from sides
union all
select word, 'boilerplate', ln((copies + 2) / (word_n + 2)) from {{ ref("word_counts") }}
union all
-- Occurrences that share a passage with another, beyond what chance gives.
select word, 'bursts', (n_repeated - word_n * (1 - exp(-word_n * passage_length / words))) / (word_n + 4)
from {{ ref("word_counts") }}
cross join {{ ref("sample_size") }}

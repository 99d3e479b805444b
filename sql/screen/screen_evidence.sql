{# materialized: table #}
-- One row: how much the screen had to go on.
with word_order as (
    select
        -- Of neighbours that chance would seldom bring together, the share that meet again and again.
        round(sum(if(neighbour > 0 and word > 0 and n >= 3 and n > 8 * word_n / words * neighbour_n, n, 0)) / sum(n), 6)
            as fixed_pairs
    from {{ ref("pairs") }}
    inner join {{ ref("word_counts") }} using (word)
    cross join {{ ref("sample_size") }}
),

shape as (
    select
        count(*) as words,
        avg(copies) as repetition,
        count(*) / count_if(-near_right in ({{ gap("edge") }}, {{ gap("line") }})) as line_length,
        count(*) / count_if(-near_right in ({{ gap("stop") }}, {{ gap("space") }}) and far_right != {{ gap("number") }})
            as sentence_length,
        avg((-near_right = {{ gap("number") }})::int) as figures
    from {{ ref("occurrences") }}
),

-- In prose the commonest words are much shorter than the rest (Zipf's law of abbreviation).
brevity as (
    select
        avg(length(term)) filter (where frequency_rank <= 20)
        / avg(length(term)) filter (where frequency_rank between 21 and 500) as brevity
    from {{ ref("frequent_terms") }}
)

select
    words,
    fixed_pairs,
    coalesce(line_length < 50 and sentence_length > 60, false) as is_terse,
    case
        -- Logs say the same thing over and over. Titles have no full stop, but neither has a transcript.
        when words * repetition >= 2000 and (repetition > 4 or (is_terse and (figures >= 0.1 or brevity >= 0.75)))
            then 'not prose'
        when words < 2000 then 'too little text'
        when words >= 20000 and fixed_pairs < 0.012 then 'no word order'
    end as doubt
from shape
cross join word_order
cross join brevity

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
            as sentence_length
    from {{ ref("occurrences") }}
)

select
    words,
    fixed_pairs,
    case
        -- Logs say the same thing over and over. Titles and queries are short lines without a full stop.
        when words * repetition >= 2000 and (repetition > 4 or (line_length < 25 and sentence_length > 60))
            then 'not prose'
        when words < 2000 then 'too little text'
        when words >= 20000 and fixed_pairs < 0.012 then 'no word order'
    end as doubt
from shape
cross join word_order

{# materialized: scratch #}
-- One row per judged word: its counts in the sample.
with per_passage as (
    select
        word,
        count(*) as n,
        sum(copies) as copies,
        count_if(near_left > 0) as n_after_word,
        count_if(near_left > 0 and is_capital) as n_capital
    from {{ ref("occurrences") }}
    group by word, passage
)

select
    word,
    sum(n)::int as word_n,
    sum(copies)::int as copies,
    sum(n_after_word)::int as n_after_word,
    sum(n_capital)::int as n_capital,
    sum(if(n > 1, n, 0))::int as n_repeated
from per_passage
group by word

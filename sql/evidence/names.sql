-- One row per judged term that mostly has a capital in mid-sentence. If most words do, capitals say nothing.
select word as term_id
from {{ ref("word_counts") }}
qualify n_after_word >= 5 and 2 * n_capital > n_after_word and sum(n_capital) over () < 0.45 * sum(n_after_word) over ()

{# materialized: scratch #}
-- One row per frequent term that the sample holds.
select
    word_counts.word,
    word_counts.word_n,
    frequent_terms.term,
    frequent_terms.frequency_rank
from {{ ref("word_counts") }}
inner join {{ ref("frequent_terms") }} on word_counts.word = frequent_terms.term_id

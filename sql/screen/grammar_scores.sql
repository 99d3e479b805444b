{# materialized: table #}
-- One row per term that the screen judges: the 2,000 most frequent.
--
-- Rounding hides the last bits of sums of doubles, which change with the number of threads.
{% from "macros.jinja" import judged %}
with scores as {{ apply("network", features=ref("second_features"), number=2) }},

named as (
    select
        word,
        map_from_entries(list((feature, round(value, 4)))) as features
    from {{ ref("second_features") }}
    group by word
)

select
    frequent_terms.term_id,
    frequent_terms.term,
    frequent_terms.frequency_rank,
    coalesce(judged_words.word_n, 0)::bigint as occurrences,
    round(scores.score, 6) as grammar_score,
    named.features
from {{ ref("frequent_terms") }}
left join {{ ref("judged_words") }} on frequent_terms.term_id = judged_words.word
left join scores on frequent_terms.term_id = scores.word
left join named on frequent_terms.term_id = named.word
where frequent_terms.frequency_rank <= {{ judged }}

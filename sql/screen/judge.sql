-- Stores each frequent term's score, and what else its verdict rests on.
--
-- Rounding hides the last bits of sums of doubles, which change with the number of threads.
delete from grammar_scores;

insert into grammar_scores by name
with abbreviations as ({% with terms = "frequent_terms" %}{% include "screen/abbreviations.sql" %}{% endwith %})

select
    frequent_terms.term_id,
    frequent_terms.term,
    frequent_terms.frequency_rank,
    coalesce(judged_words.word_n, 0) as occurrences,
    round(scores.score, 6) as grammar_score,
    list_transform(scores.features, lambda x: round(x, 4)) as features,
    frequent_terms.term_id in (select a.term_id from abbreviations as a) as is_abbreviation
from frequent_terms
left join judged_words on frequent_terms.term_id = judged_words.word
left join scores on frequent_terms.term_id = scores.word
where frequent_terms.frequency_rank <= {{ judged }};

delete from screen_evidence;

insert into screen_evidence by name
select
    (select s.words from sample_size as s) as words,
    -- Of neighbours that chance would seldom bring together, the share that meet again and again.
    round(sum(if(neighbour > 0 and word > 0 and n >= 3 and n > 8 * word_n / words * neighbour_n, n, 0)) / sum(n), 6)
        as fixed_pairs
from pairs
inner join word_counts using (word)
cross join sample_size;

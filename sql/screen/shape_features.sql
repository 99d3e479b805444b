-- One row per word and feature: how its spelling compares with that of the corpus's other words.
with letters as materialized (
    select
        term_id as word,
        frequency_rank,
        letter,
        count(*) as n
    from (select *, unnest(string_split(term, '')) as letter from {{ ref("frequent_terms") }})
    group by all
),

alphabet as (
    select
        letter,
        sum(n) / sum(sum(n)) over () as share,
        sum(if(frequency_rank <= 50, n, 0)) as n_at_top,
        sum(sum(if(frequency_rank <= 50, n, 0))) over () as letters_at_top
    from letters
    group by letter
),

spellings as materialized (
    select
        word,
        ln(1 - sum(n * ln(share))) as surprise,
        sum(n * ln(((n_at_top - if(frequency_rank <= 50, n, 0)) / letters_at_top + 0.003) / (share + 0.003)))
        / sum(n) as top_letters
    from letters
    inner join alphabet using (letter)
    group by word
),

stems as materialized (
    select
        left(term, -endings.dropped) as stem,
        count(*) as longer_words,
        count_if(dropped = 1) as last_letters
    from {{ ref("frequent_terms") }}
    cross join range(1, 4) as endings (dropped)
    where length(term) > dropped + 1
    group by stem
)

select word, 'surprise' as feature, surprise as value from spellings
union all
select word, 'top_letters', top_letters from spellings
union all
select term_id, 'extensions', ln(1 + coalesce(longer_words, 0))
from {{ ref("frequent_terms") }}
left join stems on term = stem
union all
select term_id, 'siblings', ln(if(length(term) > 3, last_letters, 1))
from {{ ref("frequent_terms") }}
left join stems on left(term, -1) = stem

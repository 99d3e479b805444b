{# materialized: macro(word, span := 5) #}
-- One row per term that stands within `span` words of a word: how often, and how strongly the two are drawn together.
--
-- Rychlý (2008):  logDice = 14 + log2(2 · f(x, y) / (f(x) + f(y))).
-- Church and Hanks (1990):  PMI = log2(T · f(x, y) / (f(x) · f(y))).
with hits as {{ apply("hits", reach="span") }},

neighbours as (
    select form_id, count(*) as together
    from (select unnest(list_concat(pieces[:place - 1], pieces[place + 1:])) as form_id from hits)
    group by form_id
),

company as (
    select term_id, sum(together)::bigint as together
    from {{ ref("forms") }}
    inner join neighbours using (form_id)
    group by term_id
),

node as (select sum(frequency) as frequency from {{ ref("named_forms") }})

select
    term,
    together,
    14 + log2(2 * together / (node.frequency + term_sums.frequency)) as log_dice,
    log2(tokens / node.frequency * together / term_sums.frequency) as pmi
from {{ ref("term_sums") }}
inner join company using (term_id)
cross join node
cross join {{ ref("corpus_size") }}
order by log_dice desc, term asc

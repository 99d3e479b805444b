-- One row per passage of a sample, and term that it holds: its count n, and its weight in the passage's vector.
--
-- The vector has length 1, over the 1,500 commonest unlisted terms, with idf weights. Other terms weigh 0.
{% from "macros.jinja" import fixed_point, real %}
-- Numbers are cheaper to join than hashes.
with numbered as (
    select pieces, (row_number() over (order by passage))::int as passage from {{ apply("sample", words=750000) }}
),

pieces as (
    select
        passage,
        unnest(pieces) as form_id
    from numbered
),

counts as materialized (
    select
        pieces.passage,
        forms.term_id,
        count(*)::int as n,
        (sum(count(*)) over (partition by pieces.passage))::int as words
    from pieces
    inner join {{ ref("forms") }} using (form_id)
    group by pieces.passage, forms.term_id
),

held as (select term_id, count(*) as passages from counts group by term_id having count(*) > 1),

dimensions as (
    select
        term_id,
        row_number() over (order by held.passages desc, term_sums.term asc)::usmallint as dimension,
        ln((select count(distinct c.passage) + 1 from counts as c) / held.passages) as idf
    from {{ ref("term_sums") }}
    inner join held using (term_id)
    where term_sums.term not in (select v.term from {{ ref("verdicts") }} as v where v.screen_verdict = 'stop')
    order by held.passages desc, term_sums.term asc
    limit 1500
),

lengths as (
    select
        passage,
        sqrt({{ real("sum(" ~ fixed_point("idf * idf", bits=40) ~ ")", bits=40) }}) as length
    from counts
    inner join dimensions using (term_id)
    group by passage
)

select
    passage,
    term_id,
    counts.n,
    counts.words,
    dimensions.dimension,
    -- A multiple of 2⁻²⁰, so that sums of weights are exact in any order.
    coalesce(round(dimensions.idf / lengths.length * pow(2, 20)) / pow(2, 20), 0) as weight
from counts
inner join lengths using (passage)
left join dimensions using (term_id)

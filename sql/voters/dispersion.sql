-- One row per standing term: Gries's DP = 1 − Σ min(n / cf, L / T), added up in integers.
{% if depth is defined %}
-- A short cut. DP ≥ 1 − ΣL / T, so only terms with a large ΣL can come first. The rest get no row.
with cutoff as (
    select if(count(*) < {{ depth // 10 }}, 0, min(sum_length)) as sum_length
    from (select t.sum_length from {{ ref("term_sums") }} as t order by t.sum_length desc limit {{ depth // 10 }})
),

measured as (
    select term_id from {{ ref("term_sums") }} where sum_length >= (select c.sum_length from cutoff as c)
),
{% else %}
with measured as (select term_id from {{ ref("standing") }}),
{% endif %}

counts as {{ apply("counts", terms="measured") }}

select
    term_id,
    1 - sum(least(counts.n * corpus_size.tokens, documents.length * term_sums.frequency))
    / (term_sums.frequency::hugeint * corpus_size.tokens) as dispersion
from counts
inner join (select doc_id, length from {{ ref("documents") }}) as documents using (doc_id)
inner join {{ ref("term_sums") }} using (term_id)
cross join {{ ref("corpus_size") }}
group by term_id, term_sums.frequency, corpus_size.tokens
{% if depth is defined %}
having dispersion < 1 - (select c.sum_length from cutoff as c) / corpus_size.tokens
{% endif %}

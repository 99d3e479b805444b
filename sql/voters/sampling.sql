-- One row per term that some draw kept: its mean weight in those draws.
--
-- Lo, He and Ounis. A draw takes a term's documents, and weighs each term in them by
-- Px · log2(Px / Pc), over the largest weight. It keeps the 200 lowest. The hash is the seed.
with draws as materialized (
    select term_id from {{ ref("term_sums") }} order by md5('stopsql' || term) limit 150
),

drawn as materialized (
    select
        term_id as draw,
        doc_id
    from {{ apply("counts", terms="draws") }}
),

counts as (
    select
        drawn.draw,
        forms.term_id,
        count(*) as n
    from (select doc_id, unnest(pieces) as form_id from {{ ref("passages") }} semi join drawn using (doc_id)) as pieces
    inner join {{ ref("forms") }} using (form_id)
    inner join drawn using (doc_id)
    group by drawn.draw, forms.term_id
),

shares as (
    select
        *,
        n / sum(n) over (partition by draw) as p
    from counts
),

weights as (
    select
        shares.draw,
        term_id,
        term_sums.term,
        shares.p * log2(shares.p / (term_sums.frequency / corpus_size.tokens)) as weight
    from shares
    inner join {{ ref("term_sums") }} using (term_id)
    cross join {{ ref("corpus_size") }}
),

kept as (
    select
        term_id,
        max(weight) over (partition by draw) as largest,
        if(largest = 0, 0, weight / largest) as relative_weight
    from weights
    qualify row_number() over (partition by draw order by weight, term) <= 200
)

select
    term_id,
    list_avg(list(relative_weight order by relative_weight)) as sampling
from kept
group by term_id

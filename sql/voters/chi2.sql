-- One row per standing term: χ² of its presence against the label, divided by its document frequency.
--
-- Hao and Hao. Only labelled documents count. With O of a label's D documents holding the term, and
-- df of all N, the 2 × k table reduces to  χ² = Σ (O·N − D·df)² / (D · df · (N − df)).
with observed as {{ apply("label_terms", terms=ref("standing")) }},

cells as (
    select
        standing.term_id,
        labels.label,
        labels.documents::double as d,
        coalesce(observed.document_frequency, 0)::double as o,
        sum(d) over (partition by standing.term_id) as n,
        sum(o) over (partition by standing.term_id) as df
    from {{ ref("standing") }}
    cross join {{ ref("labels") }}
    left join observed on standing.term_id = observed.term_id and labels.label = observed.label
)

select
    term_id,
    -- Added in a fixed order, so that the last digit is the same in every run.
    if(df = n, 0, list_sum(list(pow(o * n - d * df, 2) / d order by label)) / (df * (n - df)) / df) as chi2
from cells
where df > 0
group by term_id, df, n

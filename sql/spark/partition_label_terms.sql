-- One row per label and term of a partition, spelt out.
select
    counts.* exclude (term_id),
    term_sums.term
from {{ apply("label_terms", terms=ref("term_sums")) }} as counts
inner join {{ ref("term_sums") }} using (term_id)

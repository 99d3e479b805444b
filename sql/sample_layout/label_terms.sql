-- One row per label and term of `terms`.
select * from {{ ref("label_sums") }} semi join {{ terms }} using (term_id)

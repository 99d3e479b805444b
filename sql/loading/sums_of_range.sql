-- One row per term whose id is from `first` to `last`: its running sums.
select * from {{ apply("running_sums", counts=counts, so_far=so_far) }}
where term_id between {{ first }} and {{ last }}

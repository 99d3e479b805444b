-- One row per term whose id is from `first` to `last`: the sums of the latest `counts`, and of any that wait `aside`.
with latest as {{ apply("sums", counts=counts) }}

{% if aside %}
select
    term_id,
    sum(columns(* exclude (term_id)))
from (
    select * from {{ aside }}
    union all
    select * from latest
)
where term_id between {{ first }} and {{ last }}
group by term_id
{% else %}
select * from latest
where term_id between {{ first }} and {{ last }}
{% endif %}

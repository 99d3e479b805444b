-- One row per term: the sums of the latest `counts`, plus those `so_far`.
{% if so_far %}
select
    term_id,
    sum(columns(* exclude (term_id)))
from (
    select * from {{ so_far }}
    union all
    select * from {{ apply("sums", counts=counts) }}
)
group by term_id
{% else %}
select * from {{ apply("sums", counts=counts) }}
{% endif %}

-- One row per term of `counts`: every sum over documents that the statistics need, in one pass.
{% import "statistics/mean_and_variance.sql" as mean_and_variance %}
{% import "statistics/entropy.sql" as entropy %}
select
    term_id,
    sum(n) as frequency,
    count(*) as document_frequency,
    {{ mean_and_variance.sums }},
    {{ entropy.sums }},
    sum(n::bigint * n) as sum_n_squared,
    sum(length) as sum_length
from {{ apply("probability", counts=counts) }}
group by term_id

-- One row per term: every sum over documents that the statistics need.
--
-- `counts` has a row per term in a document: the term occurs there n times in `length` words.
{% from "macros.jinja" import fixed_point %}
with probabilities as (
    select
        term_id,
        n::bigint as n,
        length,
        n / length as p
    from counts
)

select
    term_id,
    sum(n) as frequency,
    count(*) as document_frequency,
    sum({{ fixed_point("p") }}) as sum_p,
    sum({{ fixed_point("p * p") }}) as sum_p_squared,
    sum({{ fixed_point("-p * ln(p)") }}) as sum_p_log,
    sum(n * n) as sum_n_squared,
    sum(if(n = 1, 0, {{ fixed_point("n * ln(n)", bits=30) }})) as sum_n_log,
    sum(length) as sum_length
from probabilities
group by term_id

-- One row per term: its two entropies.
--
-- Alajmi et al., step 3:  H = Σ p · ln(1 / p).
-- Sinka and Corne:  −Σ (n / cf) · ln(n / cf)  =  ln cf − Σ n · ln n / cf,  where cf is the frequency.
{% from "macros.jinja" import fixed_point, real %}
{# What a load adds up, over the documents that hold the term. #}
{% set sums %}
    sum({{ fixed_point("-p * ln(p)") }}) as sum_p_log,
    sum(case n when 1 then 0 else {{ fixed_point("n * ln(n)", bits=30) }} end) as sum_n_log
{%- endset %}
select
    *,
    {{ real("sum_p_log") }} as entropy,
    case document_frequency
        when 1 then 0
        else ln(frequency) - {{ real("sum_n_log", bits=30) }} / frequency
    end as document_entropy
from {{ ref("mean_and_variance") }}

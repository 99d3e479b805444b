-- One row per term: its two entropies.
--
-- Alajmi et al., step 3:  H = Σ p · ln(1 / p).
-- Sinka and Corne:  −Σ (n / cf) · ln(n / cf)  =  ln cf − Σ n · ln n / cf,  where cf is the frequency.
{% from "macros.jinja" import real %}
select
    *,
    {{ real("sum_p_log") }} as entropy,
    case document_frequency
        when 1 then 0
        else ln(frequency) - {{ real("sum_n_log", bits=30) }} / frequency
    end as document_entropy
from mean_and_variance

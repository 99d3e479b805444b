-- One row per term: the mean and variance of its probability, over all N documents.
--
-- Alajmi et al., step 2:  MP = Σp / N  and  VP = Σ(p − c)² / N,  where c = frequency / T.
-- A document without the term has p = 0 and no row, so VP is expanded to (Σp² − 2cΣp) / N + c².
{% from "macros.jinja" import fixed_point, real %}
{# What a load adds up, over the documents that hold the term. #}
{% set sums %}
    sum({{ fixed_point("p") }}) as sum_p,
    sum({{ fixed_point("p * p") }}) as sum_p_squared
{%- endset %}
select
    *,
    frequency / tokens as c,
    {{ real("sum_p") }} / documents as mean_probability,
    {{ real("sum_p_squared") }} / documents as mean_square,
    mean_square - 2 * c * mean_probability + c * c as unrounded_variance,
    -- Anything below the precision of the sums is noise.
    mean_square * 1e-14 + document_frequency / documents * pow(2, -62) as noise,
    case when unrounded_variance > noise then unrounded_variance else 0 end as variance_probability
from {{ ref("term_sums") }}
cross join {{ ref("corpus_size") }}

-- One row per term: the mean and variance of its probability, over all N documents.
--
-- Alajmi et al., step 2:  MP = Σp / N  and  VP = Σ(p − c)² / N,  where c = frequency / T.
-- A document without the term has p = 0 and no row, so VP is expanded to (Σp² − 2cΣp) / N + c².
{% from "macros.jinja" import real %}
with moments as (
    select
        term_sums.*,
        corpus_size.documents,
        term_sums.frequency / corpus_size.tokens as c,
        {{ real("term_sums.sum_p") }} / corpus_size.documents as mean_probability,
        {{ real("term_sums.sum_p_squared") }} / corpus_size.documents as mean_square
    from term_sums
    cross join corpus_size
)

select
    *,
    mean_square - 2 * c * mean_probability + c * c as unrounded_variance,
    -- Anything below the precision of the sums is noise.
    if(
        unrounded_variance > mean_square * 1e-14 + document_frequency / documents * pow(2, -62),
        unrounded_variance, 0
    ) as variance_probability
from moments

{# materialized: view #}
-- One row per term: its statistics over the whole corpus.
select
    entropy.term,
    frequency,
    document_frequency,
    mean_probability,
    variance_probability,
    entropy,
    -- Puri et al., section 5.
    case variance_probability
        when 0 then 'infinity'::double
        else mean_probability / variance_probability
    end as decision,
    frequency / documents as mean_count,
    greatest(sum_n_squared / documents - pow(frequency / documents, 2), 0) as variance_count,
    document_entropy,
    grammar_scores.grammar_score,
    term_id
from {{ ref("entropy") }}
left join {{ ref("grammar_scores") }} using (term_id)

-- One row per judged term: what the prior and the corpus say of it. No rows where the model does not know the
-- language, which shows in its having few of the frequent words, and disagreeing with the corpus on those.
{% from "macros.jinja" import logit %}
with both_scores as (
    select
        term,
        frequency_rank,
        {{ logit("grammar_score") }} as corpus,
        log_odds::double as prior_odds
    from {{ seed("prior", ref("settings")) }}
    right join {{ ref("grammar_scores") }} using (term)
    where grammar_score is not null
),

trust as (
    select round(corr(corpus, prior_odds) * count(prior_odds) / count(*), 6) as trust
    from both_scores
    where frequency_rank <= 300
)

select
    term,
    corpus,
    coalesce(prior_odds, 0) as prior,
    (prior_odds is not null)::double as has_prior,
    ln(frequency_rank + 3) as rarity
from both_scores
cross join trust
where isfinite(trust.trust) and trust.trust >= 0.2

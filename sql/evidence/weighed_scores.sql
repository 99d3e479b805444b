-- One row per term that has both: the corpus's score and the prior, weighed by a logistic regression.
select
    term,
    1 / (1 + exp(
        -weights.constant
        {% for feature in ["corpus", "prior", "has_prior", "rarity"] %}
        - weights.{{ feature }} * features.{{ feature }}
        {% endfor %}
    )) as weighed_score
from {{ ref("weighed_features") }} as features
cross join {{ seed("weighing") }} as weights

-- One row per feature of the term in `wanted`: how much higher the log-odds are than they would be
-- if that feature had the corpus's usual value.
with own as (select features from grammar_scores semi join wanted using (term_id)),

altered as (
    select
        variants.word,
        places.feature,
        if(places.feature = variants.word, 0, own.features[places.feature]) as value
    from own, range(len(own.features) + 1) as variants (word), range(1, len(own.features) + 1) as places (feature)
),

scores as ({% with features = "altered", network = 2 %}{% include "screen/scores.sql" %}{% endwith %})

select
    altered_score.word as place,
    actual.features[altered_score.word] as value,
    actual.log_odds - altered_score.log_odds as influence
from scores as altered_score
cross join scores as actual
where actual.word = 0 and altered_score.word > 0

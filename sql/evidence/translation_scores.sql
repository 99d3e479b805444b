-- One row per term that has translations: what they and the corpus say, weighed by a logistic regression.
-- Where the corpus says nothing of a word, the translations speak alone.
select
    term,
    1 / (1 + exp(-words.translation_odds)) as by_translations,
    1 / (1 + exp(-coalesce(
        weights.constant + weights.translations * features.translations + weights.corpus * features.corpus,
        words.translation_odds
    ))) as translation_score
from {{ ref("language_words") }} as words
left join (
    select * from {{ ref("translation_features") }}
    where (select e.doubt from {{ ref("screen_evidence") }} as e) is null
) as features using (term)
cross join {{ seed("translation_weighing") }} as weights
where words.translation_odds is not null

-- One row per judged term that has translations: their log odds, and those of the corpus with the prior.
{% from "macros.jinja" import logit %}
select
    term,
    words.translation_odds as translations,
    {{ logit("coalesce(weighed_scores.weighed_score, grammar_scores.grammar_score)") }} as corpus
from {{ ref("language_words") }} as words
inner join {{ ref("grammar_scores") }} using (term)
left join {{ ref("weighed_scores") }} using (term)
where words.translation_odds is not null and grammar_scores.occurrences >= 3

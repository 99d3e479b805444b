{# materialized: table #}
-- One row per negation in any of the corpus's languages.
select distinct term
from {{ seed("profile_words", ref("settings"), ref("language_candidates")) }}
semi join {{ ref("stopsql_languages") }} using (language)
where word_class = 'negation'

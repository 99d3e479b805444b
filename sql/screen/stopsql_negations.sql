{# materialized: table #}
-- One row per language of the corpus and negation in it: by its profile, or else by its translations.
{% set settings, candidates = ref("settings"), ref("language_candidates") %}
with profiled as materialized (
    select language, term from {{ seed("profile_words", settings, candidates) }} where word_class = 'negation'
),

found as (
    select language, term, 'profile' as source from profiled
    union all
    select language, term, 'translations' from {{ seed("translations", settings, candidates) }}
    where is_negation and language not in (select p.language from profiled as p)
)

select distinct language, term, source
from found
semi join {{ ref("stopsql_languages") }} using (language)

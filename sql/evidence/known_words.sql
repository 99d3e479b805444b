{# materialized: scratch #}
-- One row per language that may be the corpus's, and term that its profile, its lexicon or its translations have.
{% set settings, candidates = ref("settings"), ref("language_candidates") %}
with closed as (
    select language, term, min(word_class) as word_class, bool_or(is_capitalised) as is_capitalised
    from {{ seed("profile_words", settings, candidates) }}
    where word_class not in ('negation', 'kept')
    group by language, term
),

tagged as (
    select
        *,
        count / sum(count) over (partition by language) as rate
    from {{ seed("lexicon", settings, candidates) }}
),

translated as (select * rename (count as translated) from {{ seed("translations", settings, candidates) }})

select
    *,
    language in (select c.language from closed as c) as is_profiled,
    word_class is not null or coalesce(2 * function_count::int >= count, log_odds > 0) as is_function,
    not is_function and if(count is null, log_odds < -2 and translated >= 10, is_content and count >= 3)
        as is_surely_content
from translated
full join tagged using (language, term)
full join closed using (language, term)

{# materialized: scratch #}
-- One row per term that the lexicon or a profile has, in the corpus's listed languages: what they say together.
{% set settings, candidates = ref("settings"), ref("language_candidates") %}
with closed as (
    select * from {{ seed("profile_words", settings, candidates) }}
    where word_class != 'negation'
),

tagged as (
    select
        *,
        count / sum(count) over (partition by language) as rate
    from {{ seed("lexicon", settings, candidates) }}
),

by_language as (
    select
        *,
        word_class is not null or 2 * function_count::int >= count as is_function
    from tagged
    full join closed using (language, term)
    inner join {{ ref("stopsql_languages") }} using (language)
    where is_listed
)

select
    term,
    min(word_class) as word_class,
    coalesce(bool_or(is_capitalised), false) as is_capitalised,
    coalesce(sum(count), 0)::int as tagged,
    coalesce(sum(function_count), 0)::int as tagged_function,
    coalesce(max(rate), 0) as usual_rate,
    -- English son is not French son. A letter is no word.
    case
        when bool_or(is_function) and length(term) > 1
            then min(language) filter (where is_content and not is_function and count >= 3)
    end as content_word_in
from by_language
group by term

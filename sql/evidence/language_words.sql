{# materialized: scratch #}
-- One row per term that the corpus's listed languages know: what their evidence says together.
{% set known, languages = ref("known_words"), ref("stopsql_languages") %}
with twinned as (select twin_of as language, language as twin from {{ languages }} where twin_of is not null),

-- A language that cannot be told from its twin keeps only the function words that the twin has too.
unshared as (
    select own.language, own.term
    from {{ known }} as own
    inner join twinned using (language)
    anti join {{ known }} as other on twinned.twin = other.language and own.term = other.term and other.is_function
    where own.is_function
),

by_language as (
    select * from {{ known }}
    anti join unshared using (language, term)
    inner join {{ languages }} using (language)
    where is_listed
)

select
    term,
    min(word_class) as word_class,
    bool_and(is_profiled) as is_profiled,
    coalesce(bool_or(is_capitalised), false) as is_capitalised,
    coalesce(sum(count), 0)::int as tagged,
    coalesce(sum(function_count), 0)::int as tagged_function,
    coalesce(max(rate), 0) as usual_rate,
    coalesce(sum(translated), 0)::int as translated,
    sum(translated * log_odds::double) / sum(translated) as translation_odds,
    coalesce(bool_or(is_negation), false) as is_negation,
    arg_max(gloss, (translated, language)) as gloss,
    -- English son is not French son. A letter is no word.
    case
        when bool_or(is_function) and length(term) > 1 then min(language) filter (where is_surely_content)
    end as content_word_in
from by_language
group by term

{# materialized: scratch #}
-- One row per stretch that holds a marker: its language, and its number of words.
--
-- A stretch goes to its likeliest language. By chance, that is sometimes a relative of the right one. So a language
-- gives its stretches up to --lang, to English or to a larger one, if that explains them nearly as well.
{% set scores = ref("stretch_scores") %}
with winners as materialized (
    select
        stretch,
        arg_max(language, (score, language)) as winner,
        max(score) as best,
        any_value(sizes.words) as words
    from {{ scores }}
    inner join (select stretch, count(*) as words from {{ ref("stretches") }} group by stretch) as sizes using (stretch)
    group by stretch
),

pools as materialized (
    select
        winner,
        sum(best) as best,
        -- The lead that it needs: 3 in log odds for each stretch, and 0.12 for each word.
        3000 * count(*) + 120 * sum(words) as margin
    from winners
    group by winner
),

rivals as (
    select
        winner,
        language,
        sum(score) as score,
        language in (select d.language from {{ seed("declared", ref("settings")) }} as d) as is_declared
    from {{ scores }}
    inner join winners using (stretch)
    group by winner, language
),

hosts as (
    select
        rivals.winner,
        arg_max(
            rivals.language, (rivals.is_declared, rivals.language = 'en', coalesce(theirs.best, 0), rivals.language)
        ) as language
    from rivals
    inner join pools as own on rivals.winner = own.winner
    left join pools as theirs on rivals.language = theirs.winner
    where rivals.score > own.best - own.margin or (rivals.is_declared and rivals.score > 0.7 * own.best)
    group by rivals.winner
)

select stretch, language, words from winners inner join hosts using (winner)

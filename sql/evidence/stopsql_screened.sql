{# materialized: table #}
-- One row per term that gets a verdict: its basis. The first rule that applies decides.
with situation as (
    select
        doubt,
        -- The corpus's languages are known, and their function words are those of this text.
        (select coalesce(sum(l.share), 0) from {{ ref("stopsql_languages") }} as l where l.is_listed) > 0.9
        and (
            select coalesce(sum(e.frequency), 0) from {{ ref("stopsql_evidence") }} as e
            where e.word_class is not null or e.by_translations > 0.5
        ) > 0.03 * tokens as is_known
    from {{ ref("screen_evidence") }}
    cross join {{ ref("corpus_size") }}
),

scored as (
    select
        *,
        case
            when lexicon_score is not null then 'lexicon'
            when translation_score is not null then 'translations'
            when weighed_score is not null then 'prior and corpus'
            else 'corpus'
        end as evidence,
        coalesce(lexicon_score, translation_score, weighed_score, grammar_score) as score,
        -- Stopping a frequent word saves more, so a rarer one must be surer.
        0.3 * ln((coalesce(frequency_rank, 2000) + 3) / 50) as rarity,
        case
            when evidence = 'lexicon' then 0.65
            when evidence = 'translations' then 1 / (1 + exp(-0.4 - rarity))
            -- To miss one of the ten most frequent words is to fail, so for them the likelier answer will do.
            when evidence = 'prior and corpus' then if(frequency_rank <= 10, 0.5, 0.78)
            else 1 / (1 + exp(-1.2 - rarity))
        end as stop_from
    from {{ ref("stopsql_evidence") }}
    left join {{ ref("grammar_scores") }} using (term)
    cross join situation
)

select
    term,
    case
        when negations.source = 'profile' then 'negation'
        when negations.source = 'translations' then 'translations: negation'
        when word_class is null and evidence in ('lexicon', 'translations') and score < 0.35
            then evidence || ': low score'
        when word_class is null and (evidence != 'translations' or is_profiled) and doubt is not null then doubt
        when word_class is null and score < 0.35 then evidence || ': low score'
        when is_abbreviation then 'corpus: abbreviation'
        when content_word_in is not null then 'lexicon: content word in another language'
        when is_name then 'corpus: name'
        when word_class is not null and is_topic and doubt is null then 'corpus: topic'
        when word_class is not null then 'closed class'
        when is_in_negative_sentences then 'translations: negation'
        when evidence in ('lexicon', 'prior and corpus') and is_like_negation then 'prior: like a negation'
        when score is null or (evidence = 'corpus' and occurrences < 8) then 'corpus: too few occurrences'
        when score < stop_from then evidence || ': middling score'
        -- Brands, stray foreign words, pieces of words and the O of I/O can all behave as function words do.
        when is_known and evidence in ('prior and corpus', 'corpus') then 'not a known function word'
        -- A profile was drafted from the translations, so what it lacks was left out.
        when is_profiled and (evidence = 'translations' or length(term) = 1) then 'not a known function word'
        -- Treebanks also tag affixes, such as Chinese 市 (city), as particles.
        when evidence = 'lexicon' and least(coalesce(weighed_score, grammar_score), by_translations) < 0.5
            then 'lexicon: disputed'
        else evidence || ': high score'
    end as basis,
    case when word_class is null then score end as score,
    round(stop_from, 6) as stop_from
from scored
left join {{ ref("negations") }} using (term)

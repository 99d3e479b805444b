{# materialized: table #}
-- One row per term that gets a verdict: its basis. The first rule that applies decides.
with situation as (
    select
        doubt,
        (select coalesce(sum(l.share), 0) from {{ ref("stopsql_languages") }} as l where l.is_listed) > 0.9
        and (select count(e.word_class) from {{ ref("stopsql_evidence") }} as e) > 0 as has_closed_classes
    from {{ ref("screen_evidence") }}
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
        case
            when evidence = 'lexicon' then 0.65
            -- A word that a language's closed classes and lexicon both lack is seldom a function word.
            when has_closed_classes then 0.95
            when evidence = 'translations' then 0.7
            -- To miss one of the ten most frequent words is to fail, so for them the likelier answer will do.
            when evidence = 'prior and corpus' then if(frequency_rank <= 10, 0.5, 0.78)
            -- Stopping a frequent word saves more, so a rarer one must be surer: 0.61 at rank 1, 0.91 at 2,000.
            else 1 / (1 + exp(-1.2 - 0.3 * ln((frequency_rank + 3) / 50)))
        end as stop_from
    from {{ ref("stopsql_evidence") }}
    left join {{ ref("grammar_scores") }} using (term)
    cross join situation
)

select
    term,
    case
        when negations.source = 'profile' then 'negation'
        when negations.source is not null then 'translations: negation'
        when word_class is null and evidence = 'lexicon' and score < 0.35 then 'lexicon: low score'
        when word_class is null and doubt is not null then doubt
        when word_class is null and score < 0.35 then evidence || ': low score'
        when is_abbreviation then 'corpus: abbreviation'
        when content_word_in is not null then 'lexicon: content word in another language'
        when (word_class is not null or evidence != 'corpus') and is_name then 'corpus: name'
        when word_class is not null and is_topic and doubt is null then 'corpus: topic'
        when word_class is not null then 'closed class'
        when is_in_negative_sentences then 'translations: negation'
        when evidence != 'corpus' and is_like_negation then 'prior: like a negation'
        when score is null or (evidence = 'corpus' and occurrences < 8) then 'corpus: too few occurrences'
        when score < stop_from then evidence || ': middling score'
        -- Treebanks also tag affixes, such as Chinese 市 (city), as particles.
        when evidence = 'lexicon' and coalesce(weighed_score, grammar_score) < 0.5 then 'lexicon: disputed'
        else evidence || ': high score'
    end as basis,
    case when word_class is null then score end as score,
    round(stop_from, 6) as stop_from
from scored
left join {{ ref("negations") }} using (term)

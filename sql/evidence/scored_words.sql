-- One row per term that gets a verdict: the best evidence on it, its score there, and the score that it needs.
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
)

select
    *,
    negations.source as negation_source,
    term in (
        select p.term from {{ seed("profile_words", ref("settings"), ref("language_candidates")) }} as p
        where p.word_class = 'kept'
    ) as is_kept,
    case
        when lexicon_score is not null then 'lexicon'
        when translation_score is not null then 'translations'
        when weighed_score is not null then 'prior and corpus'
        else 'corpus'
    end as evidence,
    evidence != 'translations' or is_profiled as needs_corpus,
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
left join (
    select term, min(source) as source from {{ ref("stopsql_negations") }} group by term
) as negations using (term)
cross join situation

-- One row per term that a profile of this corpus names: as a negation, as one to keep, or in a class of stop words.
--
-- The negations of a mere relative of the language count only where the corpus has them.
with negating as (
    select term from {{ ref("stopsql_negations") }}
    where
        language in (select l.language from {{ ref("stopsql_languages") }} as l where l.is_listed)
        or term in (select e.term from {{ ref("stopsql_evidence") }} as e where e.frequency > 0)
),

entries as (
    select
        term,
        case
            when verdicts.decision in ('negation', 'keep') then verdicts.decision
            when verdicts.decision = 'stop' then 'stop'
            when kept.term is not null then 'keep'
            when term in (select n.term from negating as n) then 'negation'
            -- A closed class stays whole, though this corpus may use one of its words as a name.
            when verdicts.verdict = 'stop' or evidence.word_class is not null then 'stop'
        end as kind,
        coalesce(
            evidence.word_class,
            if(verdicts.decision = 'stop' or reviewed.term is not null, 'reviewed words', 'unreviewed words')
        ) as word_class
    from {{ ref("verdicts") }}
    full join {{ ref("kept_by_profile") }} as kept using (term)
    left join {{ ref("stopsql_evidence") }} as evidence using (term)
    left join {{ ref("stopsql_reviewed") }} as reviewed using (term)
)

select distinct * from entries
where kind is not null
order by word_class, term

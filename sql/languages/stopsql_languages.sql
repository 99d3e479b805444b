{# materialized: table #}
-- One row per language that is recognised in the corpus or named by --lang, with its share. A row without a share is
-- a twin of one of them, or a relative of a language that is not recognised. Its negations are held back too.
{% set settings, candidates = ref("settings"), ref("language_candidates") %}
with vocabulary as (
    select language, term from {{ seed("lexicon", settings, candidates) }}
    union all
    select language, term from {{ seed("translations", settings, candidates) }}
),

-- Short words are in many languages by chance.
long_words as materialized (select * from {{ ref("frequent_terms") }} where strlen(term) >= 5),

familiar as (
    select
        language,
        sum(frequency) / (select sum(l.frequency) from long_words as l) as familiarity
    from (select distinct language, term, frequency from vocabulary inner join long_words using (term))
    group by language
),

judged as (
    select
        candidates.*,
        -- Titles lack most markers. There the other words must be the language's.
        is_terse and not is_sure and familiarity >= 0.4 and familiarity = max(familiarity) over () as is_familiar,
        -- Where --lang names a language without markers, the best fit is only its relative. qaa names none.
        extent >= 0.5 and bool_or(is_declared and language != 'qaa' and language not in (
            select m.language from {{ seed("markers", settings) }} as m where m.place = 1
        )) over () as is_overruled,
        case
            -- --lang sr names two scripts, of which the corpus may have one.
            when is_declared then extent > 0 or not bool_or(is_declared and extent > 0) over ()
            else coalesce((is_sure or is_familiar) and not is_overruled, false)
        end as is_recognised
    from {{ candidates }} as candidates
    left join familiar using (language)
    cross join {{ ref("screen_evidence") }}
)

select
    language,
    variety,
    twin_of,
    -- Names and figures fit no language. Only a large shortfall is taken for an unknown one.
    round(case
        when not is_recognised then null
        when count_if(is_recognised) over () = 1 and (is_declared or is_familiar) then 1
        when sum(if(is_recognised, extent, 0)) over () = 0 then 1 / count_if(is_recognised) over ()
        when sum(if(is_recognised, extent, 0)) over () >= 0.75 or bool_or(is_familiar) over ()
            then extent / sum(if(is_recognised, extent, 0)) over ()
        else extent
    end, 4) as share,
    is_recognised and (is_declared or share >= 0.05) as is_listed
from judged
where is_recognised or twin_of is not null or (fit >= 0.3 and not is_overruled)

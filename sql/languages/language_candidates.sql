{# materialized: scratch #}
-- One row per language that may be the corpus's: those that fit, those with most words, --lang, and their twins.
with sized as (
    select
        *,
        words / (select count(*) from {{ ref("stretches") }}) as extent,
        row_number() over (order by words desc, language asc) as place
    from {{ ref("language_fits") }}
),

fitting as (
    select
        *,
        -- A short text may lack markers by chance. A small part of a corpus may have them by chance.
        markers_seen >= 4 and explained >= 0.45 and fit >= if(explained >= 0.7, 0.5, 0.57) - 0.9 / sqrt(markers_due)
        and (extent >= 0.3 or (markers_seen >= 10 and explained >= 0.6 and fit >= 0.55)) as is_sure
    from sized
    qualify place <= if(bool_or(is_sure) over (), 1, 3) or is_sure
        or language in (select d.language from {{ seed("declared", ref("settings")) }} as d)
),

own as materialized (
    select
        language,
        variety,
        declared.language is not null as is_declared,
        coalesce(is_sure, false) as is_sure,
        coalesce(extent, 0) as extent,
        fit
    from fitting
    full join {{ seed("declared", ref("settings")) }} as declared using (language)
)

select * from own
union all by name
-- Titles are often English, and may show too few markers to tell it from the languages that borrow from it.
select 'en' as language, false as is_declared, false as is_sure, 0 as extent
from own
having not bool_or(own.is_sure or own.is_declared or own.language = 'en')
union all by name
select
    twins.twin as language,
    min(own.language) as twin_of
from {{ ref("language_twins") }} as twins
inner join own using (language)
where own.is_sure and not own.is_declared and twins.twin not in (select o.language from own as o)
group by twins.twin

{# materialized: scratch #}
-- One row per language that may be the corpus's: those that fit, the one with most words, --lang, and their twins.
with sized as (
    select
        *,
        words / (select count(*) from {{ ref("stretches") }}) as extent,
        row_number() over (order by words desc, language asc) = 1 as is_first
    from {{ ref("language_fits") }}
),

fitting as (
    select
        *,
        -- A short text may lack markers by chance. A small part of a corpus may have them by chance.
        markers_seen >= 3 and explained >= 0.45 and fit >= 0.57 - 0.9 / sqrt(markers_due)
        and (extent >= 0.3 or (markers_seen >= 10 and explained >= 0.6 and fit >= 0.55)) as is_sure
    from sized
    where is_sure or is_first or language in (select d.language from {{ seed("declared", ref("settings")) }} as d)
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
select
    twins.twin as language,
    min(own.language) as twin_of
from {{ ref("language_twins") }} as twins
inner join own using (language)
where own.is_sure and not own.is_declared and twins.twin not in (select o.language from own as o)
group by twins.twin

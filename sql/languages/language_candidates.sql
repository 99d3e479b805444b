{# materialized: scratch #}
-- One row per language that may be the corpus's: those that fit well, the one that overlaps most, and --lang.
with declared as (select value as language from {{ ref("settings") }} where name = 'lang'),

varieties as (
    select
        *,
        fit >= 0.85 and markers_seen >= 5 and hits >= 30 as is_sure
    from {{ ref("language_fits") }}
    where is_sure or (place = 1 and markers_seen >= 3)
)

select
    language,
    declared.language is not null as is_declared,
    coalesce(bool_or(is_sure), false) as is_sure,
    coalesce(sum(extent), 0) as extent,
    max(fit) as fit,
    max(hits) as hits
from varieties
full join declared using (language)
group by all

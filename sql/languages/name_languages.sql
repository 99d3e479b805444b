-- Fills documents.language. Most documents show one of the corpus's languages in their first words. A longer
-- document that does not is read further. Any other language needs a clear lead there.
-- `only_unnamed` spares the documents that were named while the corpus had the same languages.
{% set documents, weights = ref("documents", or_sample=true), ref("marker_weights") %}
with own_languages as materialized (select * from {{ ref("stopsql_languages") }} where share is not null),

-- Where part of the corpus is in an unknown language, a document may be too.
situation as materialized (
    select
        coalesce(sum(share), 0) > 0.99 as is_all_known,
        if(is_all_known, 0.15, 0.5) as least_explained,
        -- To tell several languages apart takes more words, and a better fit, than to confirm one.
        if(count(*) > 1, 160, 48) as opening,
        if(count(*) > 2, 0.75, 0.45) as sure_from
    from own_languages
),

wanted as materialized (
    select doc_id, length, language from {{ documents }}
    where language is null or not {{ only_unnamed }}
),

expected as (select * from {{ weights }} semi join own_languages using (variety)),

first_look as materialized (
    select
        doc_id,
        arg_max(variety, score * 1000::bigint + variety) as variety,
        max(explained) as explained
    {% set opening = "(select s.opening from situation as s)" %}
    from {{ apply("document_scores", weights="expected", docs="wanted", pieces=opening) }}
    where explained >= (select s.least_explained from situation as s)
    group by doc_id
),

unsure as materialized (
    select doc_id from wanted
    anti join (
        select doc_id from first_look where explained >= (select s.sure_from from situation as s)
    ) as sure using (doc_id)
    where length >= 20
),

possible as (
    select * from {{ weights }}
    where variety in (select o.variety from own_languages as o) or (select s.is_all_known from situation as s)
),

second_look as (
    select
        doc_id,
        variety
    from {{ apply("document_scores", weights="possible", pieces=256, docs="unsure") }}
    left join own_languages using (variety)
    qualify
        row_number() over (partition by doc_id order by score - if(share is null, 15000, 0) desc, variety desc) = 1
        and explained >= if(share is null, 0.55, (select s.least_explained from situation as s))
),

recognised as (
    select doc_id, variety from first_look anti join unsure using (doc_id)
    union all
    select doc_id, variety from second_look
),

named as (
    select
        doc_id,
        coalesce(
            varieties.language,
            if(length > 0, (
                select arg_max(o.language, (o.share, o.language)) from own_languages as o
                semi join {{ seed("declared", ref("settings")) }} using (language)
            ), null)
        ) as tag
    from wanted as stored
    left join recognised using (doc_id)
    left join (select distinct variety, language from {{ weights }}) as varieties using (variety)
    where tag is distinct from stored.language
)

update {{ documents }} set language = named.tag from named
where {{ documents }}.doc_id = named.doc_id

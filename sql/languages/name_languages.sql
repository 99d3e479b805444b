-- Fills documents.language. Most documents show one of the corpus's languages in their first words. A longer
-- document that does not is read further, against every language.
{% set documents, weights = ref("documents", or_sample=true), ref("marker_weights") %}
with expected as (select * from {{ weights }} where is_expected),

first_look as materialized {{ apply("language_odds", weights="expected", pieces=48) }},

unsure as materialized (
    select doc_id from {{ documents }}
    anti join (select doc_id from first_look where log_odds >= 12) as sure using (doc_id)
    where length >= 20
),

recognised as (
    select doc_id, language from first_look anti join unsure using (doc_id)
    union all
    select doc_id, language from {{ apply("language_odds", weights=weights, pieces=256, docs="unsure") }}
),

named as (
    select
        doc_id,
        coalesce(
            recognised.language,
            if(length > 0, (select s.value from {{ ref("settings") }} as s where s.name = 'lang'), null)
        ) as code
    from {{ documents }} as stored
    left join recognised using (doc_id)
    where code is distinct from stored.language
)

update {{ documents }} set language = named.code from named
where {{ documents }}.doc_id = named.doc_id

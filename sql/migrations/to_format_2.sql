-- From format 1: sources get an order, dropped duplicates and reviewed words are remembered,
-- derived relations are named, and documents get a language.
{% set documents = ref("documents", or_sample=true) %}
{{ changes("sources", documents) }}

{% if "language" in columns(documents) %}
-- The user added a column of that name.
alter table {{ documents }} rename column language to own_language;
{% endif %}
alter table {{ documents }} add column language varchar;

alter table sources add column place bigint;
alter table sources add column is_deduped boolean;
-- Under the first word rules, a source is read again when it is next named. That also finds the duplicates that
-- format 1 dropped without a record.
alter table sources add column word_rules varchar default '1';
alter table sources add column name varchar;
alter table sources alter column place type bigint using source_id;
-- No JSON function: after a crash, DuckDB replays this before it has loaded them.
alter table sources alter column is_deduped type boolean using contains(options, '"dedupe": true');
alter table sources drop column dropped_duplicates;

create {{ temporary }} table stopsql_dropped as
select * exclude (length, language) from {{ documents }} where false;

create {{ temporary }} table stopsql_reviewed (term varchar);

create {{ temporary }} table stopsql_derived as
select
    table_name as name,
    if(table_type = 'VIEW', 'view', 'table') as kind,
    '' as fingerprint
from information_schema.tables
where
    table_catalog = current_database() and table_schema = 'main'
    and (
        table_name in ('gaps', 'negations', 'screen_weights', 'screen_evidence', 'grammar_scores')
        or table_name in ('term_forms', 'term_stats', 'verdicts', 'ranking', 'stop_list')
        or list_contains(
            if(
                exists (select 1 from settings where settings.name = 'spark'),
                ['sample_tokens'],
                ['tokens', 'doc_terms', 'corpus_size', 'labels']
            ),
            table_name
        )
    );

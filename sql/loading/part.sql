-- Fills the database `catalog` with the facts that the documents `part` alone would have made.
{% for table in ["settings", "decisions", "stopsql_reviewed"] %}
create or replace table {{ catalog }}.{{ table }} as select * from {{ ref(table) }};
{% endfor %}

create or replace table {{ catalog }}.sources as
select * from {{ ref("sources") }}
where source_id in (select d.source_id from {{ ref("documents") }} as d semi join {{ part }} using (doc_id));

create or replace table {{ catalog }}.stopsql_dropped as select * from {{ ref("stopsql_dropped") }} where false;

{% for table in ["documents", "passages"] %}
create or replace table {{ catalog }}.{{ table }} as
select * from {{ ref(table) }} semi join {{ part }} using (doc_id);
{% endfor %}

create or replace table {{ catalog }}.forms as
select
    forms.* exclude (frequency),
    counted.frequency
from {{ ref("forms") }}
inner join {{ apply("forms_of_documents", docs=catalog ~ ".documents") }} as counted using (form_id);

create or replace table {{ catalog }}.term_sums as
select
    sums.* replace (sums.frequency::bigint as frequency),
    term_sums.term
from {{ ref("term_sums") }}
inner join {{ apply("sums_of_documents", docs=catalog ~ ".documents") }} as sums using (term_id);

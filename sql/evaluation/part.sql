-- Fills the catalog `memory` with the facts that the documents `part` alone would have made.
{% for table in ["documents", "passages"] %}
create or replace table memory.{{ table }} as select * from {{ ref(table) }} semi join {{ part }} using (doc_id);
{% endfor %}

{% for table in ["settings", "decisions"] %}
create or replace table memory.{{ table }} as select * from {{ ref(table) }};
{% endfor %}

create or replace table memory.forms as
select
    forms.* exclude (frequency),
    counted.frequency
from {{ ref("forms") }}
inner join {{ apply("forms_of_documents", docs=part) }} as counted using (form_id);

create or replace table memory.term_sums as
select
    sums.* replace (sums.frequency::bigint as frequency),
    term_sums.term
from {{ ref("term_sums") }}
inner join {{ apply("sums_of_documents", docs=part) }} as sums using (term_id);

-- Fills the current, scratch catalog with the corpus that `part_documents` alone would have made.
{% for table in ["documents", "passages"] %}
delete from {{ table }};
insert into {{ table }} select * from corpus.{{ table }} semi join part_documents using (doc_id);
{% endfor %}

{% for table in ["decisions", "negations"] %}
delete from {{ table }};
insert into {{ table }} select * from corpus.{{ table }};
{% endfor %}

delete from forms;
insert into forms by name
select
    form_id,
    form,
    term_id,
    count(*) as frequency
from (select unnest(pieces) as form_id from passages) as pieces
inner join corpus.forms using (form_id)
group by all;

delete from term_sums;
insert into term_sums by name
with counts as (
    select term_id, n, length
    from ({% with terms = "corpus.term_sums" %}{% include "statistics/counts_of.sql" %}{% endwith %}) as in_documents
    inner join documents using (doc_id)
)

select
    sums.*,
    whole.term
from ({% include "statistics/sums.sql" %}) as sums
inner join corpus.term_sums as whole using (term_id);

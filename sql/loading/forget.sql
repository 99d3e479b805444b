-- Takes the documents of `stale_sources` out of the corpus, and their share out of every sum.
create temp table stale_documents as
select
    doc_id,
    length
from documents
semi join stale_sources using (source_id);

create temp view stale_words as
select
    pieces.doc_id,
    forms.form_id,
    forms.term_id
from (
    select
        doc_id,
        unnest(pieces) as form_id
    from passages
    semi join stale_documents using (doc_id)
) as pieces
inner join forms using (form_id);

create temp table partial_sums as
with counts as (
    select
        stale_words.term_id,
        stale_documents.length,
        count(*) as n
    from stale_words
    inner join stale_documents using (doc_id)
    group by stale_documents.doc_id, stale_documents.length, stale_words.term_id
)

select * from ({% include "statistics/sums.sql" %});

{% with sign = "-" %}{% include "loading/adjust_sums.sql" %}{% endwith %};

update forms set frequency = forms.frequency - stale.frequency
from (
    select
        form_id,
        count(*) as frequency
    from stale_words
    group by form_id
) as stale
where forms.form_id = stale.form_id;

delete from forms where frequency = 0;
delete from term_sums where frequency = 0;
delete from passages where doc_id in (select s.doc_id from stale_documents as s);
delete from documents where doc_id in (select s.doc_id from stale_documents as s);
delete from sources where source_id in (select s.source_id from stale_sources as s);
drop table partial_sums;

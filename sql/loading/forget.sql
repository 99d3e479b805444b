-- Takes the documents `leaving` out of the corpus. The `needless` copies go too, but are remembered.
create temp table going as
select doc_id from {{ leaving }}
union all
select doc_id from {{ needless }};

{{ include("forget_words", docs="going") }};

delete from {{ ref("stopsql_dropped") }} where doc_id in (select g.doc_id from going as g);

insert into {{ ref("stopsql_dropped") }} by name
select * exclude (length, language) from {{ ref("documents") }} semi join {{ needless }} using (doc_id);

delete from {{ ref("documents") }} where doc_id in (select g.doc_id from going as g);

drop table going;

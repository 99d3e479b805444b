-- Fills an empty corpus with one document, of which only the counts are kept: those of `words`, in these `spellings`.
insert into {{ ref("documents") }} by name
select 1 as doc_id, sum(n) as length from {{ words }};

insert into {{ ref("term_sums") }} by name
with counts as (select term_id, n, sum(n) over () as length from {{ words }})

select * exclude (n)
from {{ apply("sums", counts="counts") }}
inner join {{ words }} using (term_id);

insert into {{ ref("forms") }} by name
select
    {{ first_form }} + row_number() over (order by form) as form_id,
    form,
    term_id,
    if(form = term, n, 0) as frequency
from {{ spellings }}
inner join {{ words }} using (term);

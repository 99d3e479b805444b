-- One row per spelling of a term in `listed_terms`: the term, with either apostrophe; what the corpus
-- has; what a person typed.
with listed as materialized (select * from {{ listed_terms }}),

spellings as (
    select term, term as form, 0 as frequency from listed
    union all
    select term, replace(term, chr(39), '’'), 0 from listed
    union all
    select term, form, frequency from {{ ref("term_forms") }} semi join listed using (term)
    union all
    select term, unnest(spellings), 0 from {{ ref("decisions") }} semi join listed using (term)
)

select
    listed.rank,
    term,
    spellings.form
from spellings
inner join listed using (term)
group by listed.rank, term, spellings.form
order by
    listed.rank asc nulls last, term asc, spellings.form = term desc, sum(spellings.frequency) desc, spellings.form asc

-- One row per spelling of a term in `listed_terms`, the usual one first. Case does not count.
with written as (
    select
        term,
        form,
        sum(frequency) over (partition by term, lower(form)) as frequency
    from {{ ref("term_forms") }}
    semi join {{ listed_terms }} using (term)
    union all
    select term, term as form, 0 as frequency from {{ listed_terms }}
)

select
    listed.rank,
    term,
    written.form as spelling
from written
inner join {{ listed_terms }} as listed using (term)
order by listed.rank asc nulls last, term asc, written.frequency desc, written.form desc

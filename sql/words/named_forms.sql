-- One row per form of the term that `word` names, in any case or spelling that the corpus has.
select form_id, frequency
from {{ ref("forms") }}
where term_id = coalesce(
    (select any_value(t.term_id) from {{ ref("term_sums") }} as t where t.term = word),
    (
        select arg_max(f.term_id, (f.form = word, f.frequency, f.form)) from {{ ref("forms") }} as f
        where length(f.form) = length(word) and lower(f.form) = lower(word)
    )
)

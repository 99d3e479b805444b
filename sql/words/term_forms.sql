-- One row per exact spelling of a term.
select
    term_sums.term,
    forms.form,
    forms.frequency
from forms
inner join term_sums using (term_id)

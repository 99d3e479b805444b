{# materialized: view #}
-- One row per exact spelling of a term.
select
    term_sums.term,
    forms.form,
    forms.frequency
from {{ ref("forms") }}
inner join {{ ref("term_sums") }} using (term_id)

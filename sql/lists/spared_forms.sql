-- One row per spelling that `clean` leaves alone: the abbreviations among `listed_terms`, in capitals.
{% from "macros.jinja" import in_capitals %}
with listed as (select term_id from term_sums semi join listed_terms using (term))

select form
from forms
semi join ({% with terms = "listed" %}{% include "screen/abbreviations.sql" %}{% endwith %}) using (term_id)
where {{ in_capitals("form") }}

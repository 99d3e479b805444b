-- One row per spelling that `clean` leaves alone: the abbreviations among `listed_terms`, in capitals.
{% from "macros.jinja" import in_capitals %}
with listed as (select term_id from {{ ref("term_sums") }} semi join {{ listed_terms }} using (term))

select form
from {{ ref("forms") }}
semi join {{ apply("abbreviations", terms="listed", judged_terms=ref("grammar_scores")) }} using (term_id)
where {{ in_capitals("form") }}

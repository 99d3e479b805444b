-- One row per function word that is one of the corpus's subjects, as while is in a programming manual.
select
    *,
    in_code + in_quotes + as_heading + in_capitals + after_article as named
from {{ ref("subject_evidence") }}
where named >= 3 and named >= 0.02 * frequency

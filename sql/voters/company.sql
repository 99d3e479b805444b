-- One row per standing term that is common enough to measure: the company that it keeps.
select
    term_id,
    company
from {{ apply("company_of", terms=ref("standing")) }}

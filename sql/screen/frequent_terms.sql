{# materialized: scratch #}
-- One row per frequent term. The first half are judged; the rest show what words look like.
{% from "macros.jinja" import judged %}
select
    term_id,
    term,
    frequency,
    row_number() over (order by frequency desc, term asc) as frequency_rank
from (
    select
        term_id,
        term,
        frequency
    from {{ ref("term_sums") }}
    order by frequency desc, term asc
    limit {{ 2 * judged }}
)

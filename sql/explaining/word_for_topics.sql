-- One row per term of `wanted`: its information and company, and why a list for topic models adds it, if it does.
with stats as (
    select term, term_id, frequency, document_entropy from {{ ref("term_stats") }} semi join {{ wanted }} using (term)
)

select
    measured.information,
    topic_company.company,
    topic_additions.cause
from {{ apply("information_of", terms="stats") }} as measured
left join {{ ref("topic_company") }} using (term_id)
left join {{ ref("topic_additions") }} using (term)

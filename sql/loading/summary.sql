-- One row: what a load added, and the corpus after it.
select
    count(*) filter (where source_id >= {{ first_source_id }}) as documents,
    coalesce(sum(length) filter (where source_id >= {{ first_source_id }}), 0)::bigint as tokens,
    count(*) filter (where source_id >= {{ first_source_id }} and length = 0) as empty,
    count(*) as corpus_documents,
    coalesce(sum(length), 0)::bigint as corpus_tokens,
    (select count(*) from {{ ref("term_sums") }}) as corpus_terms,
    (select count(*) from {{ ref("stopsql_dropped") }} as d where d.source_id >= {{ first_source_id }})
        as dropped_duplicates
from {{ ref("documents") }}

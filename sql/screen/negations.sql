{# materialized: view #}
-- One row per negation in any of the corpus's languages: by a person's word, its profile, or else its translations.
select
    term,
    min(source) as source
from (
    select term, source from {{ ref("stopsql_negations") }}
    union all
    select term, 'person' as source from {{ ref("decisions") }} where decision = 'negation'
) as named
group by term

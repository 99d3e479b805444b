-- One row per piece in the stored documents `docs`: how often they hold it.
select
    form_id,
    count(*) as frequency
from (select unnest(pieces) as form_id from {{ ref("passages") }} semi join {{ docs }} using (doc_id))
group by form_id

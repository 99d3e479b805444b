-- One row per term in a document: it occurs n times there. `terms` and `docs` may narrow it to some of each.
select
    pieces.doc_id,
    chosen.term_id,
    count(*) as n
from (
    select
        doc_id,
        unnest(pieces) as form_id
    from {{ ref("passages") }}
    {% if docs is defined %}
    semi join {{ docs }} using (doc_id)
    {% endif %}
) as pieces
inner join (
    select
        form_id,
        term_id
    from {{ ref("forms") }}
    {% if terms is defined %}
    semi join {{ terms }} using (term_id)
    {% endif %}
) as chosen using (form_id)
group by pieces.doc_id, chosen.term_id

{# materialized: macro(label, reference := null) #}
-- One row per term: how much it marks a label, against the `reference` label or else against all other documents.
--
-- Dunning (1993):  G² = 2 Σ O · ln(O / E),  over the four cells of term or not, label or reference.
-- Hardie (2014):  log ratio = log2 of the ratio of the two rates, with a count of 0 taken as 0.5.
with sides as (
    select
        d.doc_id,
        d.label = label::varchar as is_target
    from {{ ref("documents") }} as d
    where d.label in (label::varchar, reference::varchar)
),

by_form as (
    select
        form_id,
        count(*) filter (where is_target) as in_target,
        count(*) filter (where not is_target) as in_reference
    from (select is_target, unnest(pieces) as form_id from {{ ref("passages") }} inner join sides using (doc_id))
    group by form_id
),

by_term as (
    select
        term_id,
        coalesce(sum(in_target), 0)::double as a,
        (case when reference is null then sum(frequency) - a else coalesce(sum(in_reference), 0) end)::double as b
    from {{ ref("forms") }}
    left join by_form using (form_id)
    group by term_id
),

totals as (
    select
        case when sum(a) > 0 then sum(a) else error('no words have the label ' || label) end as c,
        case when sum(b) > 0 then sum(b) else error('the reference has no words') end as d
    from by_term
)

select
    term,
    a::bigint as frequency,
    b::bigint as reference_frequency,
    greatest(2 * (
        {% for observed, expected in [
            ("a", "c * (a + b)"), ("b", "d * (a + b)"), ("(c - a)", "c * (c + d - a - b)"), ("(d - b)", "d * (c + d - a - b)")
        ] %}
        {{ "+" if not loop.first }} case when {{ observed }} > 0
            then {{ observed }} * ln({{ observed }} * (c + d) / ({{ expected }})) else 0
        end
        {% endfor %}
    ), 0) as log_likelihood,
    log2(greatest(a, 0.5) / c / (greatest(b, 0.5) / d)) as log_ratio
from by_term
inner join {{ ref("term_sums") }} using (term_id)
cross join totals
where a + b > 0
order by sign(a / c - b / d) * log_likelihood desc, term asc

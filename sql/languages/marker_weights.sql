{# materialized: scratch #}
-- One row per variety of a language and form that speaks for it: the log odds, against an unknown language.
-- They are in thousandths, so that they add up to the same in any order.
{% from "macros.jinja" import loosely_spelt %}
{% set all_markers = seed("markers", ref("settings")) %}
with rates as (
    select
        language,
        variety,
        {{ loosely_spelt("term") }} as spelling,
        sum(rate::decimal(18, 12)) as rate
    from {{ all_markers }}
    group by all
),

weights as (
    select
        language,
        dense_rank() over (order by variety)::utinyint as variety_number,
        spelling,
        (1000 * ln(rate / 0.0005))::int as weight,
        -- Each word of a text also counts against it. A third of the usual rate of markers will do, as in headlines.
        (1000 * sum(rate) over (partition by variety) / 3)::int as cost
    from rates
    where rate > 0.0005
),

terms as (
    select
        term_id,
        {{ loosely_spelt("term") }} as spelling
    from {{ ref("term_sums") }}
    semi join (
        select term from {{ all_markers }}
        union all
        select term from {{ ref("grammar_scores") }}
    ) as likely using (term)
)

select
    forms.form_id,
    weights.* exclude (spelling),
    language in (select l.language from {{ ref("stopsql_languages") }} as l) as is_expected
from {{ ref("forms") }}
inner join terms using (term_id)
inner join weights using (spelling)

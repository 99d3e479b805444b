{# materialized: table #}
-- One row per term that gets a verdict: its basis, which is the first rule of sql/verdict_rules.toml that applies.
select
    term,
    case
        {% for basis, rule in verdict_rules.items() %}
        when {{ rule.when }} then '{{ basis }}'
        {% endfor %}
        else error('no rule gives a verdict on ' || term)
    end as basis,
    case when word_class is null then score end as score,
    round(stop_from, 6) as stop_from
from {{ ref("scored_words") }}

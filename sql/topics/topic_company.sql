{# materialized: scratch #}
-- One row per unlisted term that is common enough to be filler, or per term of `wanted`: the company that it keeps.
with candidates as materialized (
    {% if wanted is defined %}
    select term_id from {{ wanted }}
    {% else %}
    select term_id from {{ ref("topic_evidence") }} where is_common and screen_verdict != 'stop'
    {% endif %}
)

select * from {{ apply("company_of", terms="candidates") }}

-- One row per document of `docs` that holds a word of `weights`: its likeliest language, by its first `pieces` pieces.
with varieties as materialized (select distinct variety_number, language, cost, is_expected from {{ weights }}),

scores as (
    select
        doc_id,
        weights.variety_number,
        sum(weights.weight)::bigint as for_it,
        any_value(openings.size) as size,
        -- One word, however often it comes, is no sign of an unexpected language. Arabic has Persian's و.
        bool_or(weights.is_expected) {{ "or count(distinct form_id) >= 6" if docs is defined }} as is_possible
    from (
        select
            doc_id,
            unnest(pieces[1:{{ pieces }}]) as form_id,
            least(len(pieces), {{ pieces }}) as size
        from {{ ref("passages", or_sample=true) }}
        {% if docs is defined %}
        semi join {{ docs }} using (doc_id)
        {% endif %}
        where piece_before = {{ gap("edge") }}
    ) as openings
    inner join {{ weights }} as weights using (form_id)
    group by doc_id, weights.variety_number
),

likeliest as (
    select
        doc_id,
        -- A language that the corpus as a whole does not show needs much more. The variety rides in the lowest byte.
        max((for_it - size * cost - if(is_expected, 0, 20000)) * 256 + variety_number) as best
    from scores
    inner join varieties using (variety_number)
    where is_possible
    group by doc_id
)

select
    doc_id,
    language,
    (best // 256) / 1000 as log_odds
from likeliest
inner join varieties on best % 256 = variety_number
where best >= 256

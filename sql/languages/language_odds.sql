-- One row per document of `docs` that holds a word of `weights`: its likeliest language, by its first `pieces` pieces.
with scores as (
    select
        doc_id,
        weights.variety_number,
        sum(weights.weight) as for_it,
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

odds as (
    select
        doc_id,
        variety_number,
        language,
        -- A language that the corpus as a whole does not show needs much more.
        for_it - size * cost - if(is_expected, 0, 20) as log_odds
    from scores
    inner join (select distinct variety_number, language, cost, is_expected from {{ weights }}) as varieties
        using (variety_number)
    where is_possible
)

select
    doc_id,
    arg_max(language, (log_odds * 1000)::bigint * 256 + variety_number) as language,
    max(log_odds) as log_odds
from odds
where log_odds > 0
group by doc_id

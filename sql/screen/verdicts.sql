{# materialized: view #}
-- One row per term that the screen judged or a person decided on. Any other term's verdict is keep.
with bars as (
    select
        grammar_scores.*,
        -- Stopping a frequent word saves more, so a rarer one must be surer: 0.61 at rank 1, 0.91 at 2,000.
        1 / (1 + exp(-1.2 - 0.3 * ln((frequency_rank + 3) / 50))) as stop_from,
        screen_evidence.words < 2000 as is_too_small,
        screen_evidence.words >= 20000 and screen_evidence.fixed_pairs < 0.012 as is_unordered
    from {{ ref("grammar_scores") }}
    cross join {{ ref("screen_evidence") }}
),

screened as (
    select
        term,
        stop_from,
        case
            when is_too_small then 'too little text'
            when is_unordered then 'no word order'
            when term in (select n.term from {{ ref("negations") }} as n) then 'negation'
            when is_abbreviation then 'abbreviation'
            when grammar_score is null then 'too few occurrences'
            when grammar_score < 0.35 then 'low score'
            when occurrences < 8 then 'too few occurrences'
            when grammar_score < stop_from then 'middling score'
            else 'high score'
        end as basis
    from bars
)

select
    term,
    coalesce(bases.verdict, 'keep') as screen_verdict,
    decisions.decision,
    coalesce(decisions.decision, bases.verdict) as verdict,
    screened.basis,
    screened.stop_from
from screened
inner join {{ ref("stopsql_bases") }} as bases using (basis)
full join {{ ref("decisions") }} using (term)

{# materialized: view #}
-- One row per term that the screen judged or a person decided on. Any other term's verdict is keep.
select
    term,
    coalesce(bases.verdict, 'keep') as screen_verdict,
    decisions.decision,
    case decisions.decision
        when 'negation' then 'review'
        else coalesce(decisions.decision, bases.verdict)
    end as verdict,
    screened.basis,
    screened.score,
    screened.stop_from
from {{ ref("stopsql_screened") }} as screened
inner join {{ ref("stopsql_bases") }} as bases using (basis)
full join {{ ref("decisions") }} using (term)

{# materialized: scratch #}
-- One row per judged term of the corpus: the screen's log odds that it is a stop word, and a reader's answer, if any.
--
-- To leave a row empty is to accept its verdict. A negation counts as a function word, since that is its grammar.
{% from "macros.jinja" import logit %}
select
    term,
    term_sums.term_id,
    term_sums.frequency,
    verdicts.screen_verdict,
    verdicts.verdict,
    verdicts.decision,
    verdicts.basis,
    -- Whatever was held back for a reason of its own, as an acronym is, is likelier to stay.
    {{ logit("coalesce(verdicts.score, 0.5)") }} - if(bases.is_unlikely, ln(10), 0) as log_odds,
    reviewed.term is not null as is_seen,
    case
        when is_seen or verdicts.decision is not null
            then (verdicts.verdict = 'stop' or coalesce(verdicts.decision, verdicts.basis) = 'negation')::int
    end as answer
from {{ ref("term_sums") }}
inner join {{ ref("verdicts") }} using (term)
inner join {{ ref("stopsql_bases") }} as bases using (basis)
left join (select distinct term from {{ ref("stopsql_reviewed") }}) as reviewed using (term)

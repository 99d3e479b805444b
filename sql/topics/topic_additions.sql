-- One row per term that a list for topic models adds to the general list, and why.
select
    term,
    evidence.information,
    case
        when verdicts.basis = 'negation' then 'negation'
        -- With a bit of information or more, it is one of the corpus's topics.
        when bases.is_doubt and evidence.information < 1 then 'doubtful'
        when evidence.frequency >= 20 and evidence.information < filler_bar.filler_below then 'filler'
        -- As told is: a content word to the lexicon, but used here as function words are, and less topical than most.
        when filler_bar.is_measurable and evidence.grammar_score >= 0.5 and evidence.information < filler_bar.typical
            then 'doubtful'
    end as cause
from {{ ref("topic_evidence") }} as evidence
full join {{ ref("verdicts") }} using (term)
left join {{ ref("stopsql_bases") }} as bases using (basis)
cross join {{ ref("filler_bar") }}
where cause is not null and verdicts.decision is null and verdicts.verdict is distinct from 'stop'

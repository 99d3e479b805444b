-- One row per term that a list for topic models adds to the general list, and why.
select
    term,
    evidence.information,
    topic_company.company,
    case
        when verdicts.decision = 'negation' then 'negation'
        when term in (select k.term from {{ ref("kept_by_profile") }} as k) then null
        when verdicts.basis = 'negation' then 'negation'
        -- With a bit of information or more, it is one of the corpus's topics.
        when bases.is_doubt and evidence.information < 1 then 'doubtful'
        when not (evidence.is_common and filler_threshold.is_prose) then null
        when topic_company.company < case
            -- A word that most passages hold, as said is in novels, must keep better company than most to divide them.
            when topic_company.share_of_passages > 0.5 then 1
            -- A text of a sentence or two has few words to spare.
            when corpus_size.tokens < 50 * corpus_size.documents then 1 / 3
            -- Its repeats speak for it, as they do for pressure in aeronautics.
            when evidence.information > filler_threshold.typical then 0.4
            else 0.5
        end then 'company'
        when evidence.information < filler_threshold.sign_off_below then 'filler'
        -- A word such as questionnaire comes once in a document too, but keeps to those on one subject.
        when topic_company.company >= 1 then null
        when evidence.information < filler_threshold.even_below then 'filler'
        -- As told is: a content word to the lexicon, but used here as function words are, and less topical than most.
        when filler_threshold.is_measurable and evidence.grammar_score >= 0.5
            and evidence.information < filler_threshold.typical then 'doubtful'
    end as cause
from {{ ref("topic_evidence") }} as evidence
left join {{ ref("topic_company") }} using (term_id)
full join {{ ref("verdicts") }} using (term)
left join {{ ref("stopsql_bases") }} as bases using (basis)
cross join {{ ref("filler_threshold") }}
cross join {{ ref("corpus_size") }}
where cause is not null and verdicts.decision is distinct from 'keep' and verdicts.verdict is distinct from 'stop'

-- One row per undecided term that is off the list: the chance that a reader stops it, given the answers so far.
select
    askable.term,
    askable.frequency,
    askable.is_seen,
    1 / (1 + exp(-askable.log_odds - coalesce(learnt.pulled, 0))) as chance
from {{ ref("askable") }}
left join {{ apply("pulled", words=ref("traits"), pulls=ref("lessons")) }} as learnt using (term_id)
where askable.decision is null and askable.verdict != 'stop' and askable.basis != 'negation'

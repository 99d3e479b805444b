-- One row per term of `marks` whose decision or reason is about to change.
select
    term,
    decisions.decision as was,
    nullif(marks.decision, 'clear') as decision,
    marks.reason,
    decisions.reason as earlier_reason,
    coalesce(term_sums.frequency, 0) as frequency
from {{ marks }}
left join {{ ref("decisions") }} using (term)
left join {{ ref("term_sums") }} using (term)
where
    decisions.decision is distinct from nullif(marks.decision, 'clear')
    or (marks.decision != 'clear' and marks.reason is distinct from decisions.reason and marks.reason is not null)
order by marks.place

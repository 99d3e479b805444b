-- Stores `marks`. A decision that is made again without a reason keeps its reason.
merge into {{ ref("decisions") }}
using {{ marks }} on decisions.term = marks.term
when matched and marks.decision = 'clear' then delete
when matched then update set
    decision = marks.decision,
    reason = coalesce(marks.reason, if(decisions.decision = marks.decision, decisions.reason, null)),
    spellings = list_sort(list_distinct(list_concat(decisions.spellings, marks.spellings)))
when not matched and marks.decision != 'clear' then insert
    values (marks.term, marks.decision, marks.reason, list_sort(marks.spellings))

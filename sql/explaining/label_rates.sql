-- One row per label: how often the term in `wanted` occurs in 1,000 of its words.
select
    label,
    1000 * coalesce(counts.frequency, 0) / labels.tokens as rate
from {{ ref("labels") }}
left join {{ apply("label_terms", terms=wanted) }} as counts using (label)
order by rate desc, label asc

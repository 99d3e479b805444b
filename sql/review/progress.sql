-- One row: how many terms of `seen` are stop words, and the share of the text that the unread words are likely to add.
{% from "macros.jinja" import fixed_point, real %}
select
    count(*) as words,
    count(*) filter (where verdicts.verdict = 'stop') as stop_words,
    (
        select coalesce({{ real("sum(" ~ fixed_point("c.chance * c.frequency / s.tokens") ~ ")") }}, 0)
        from {{ ref("chances") }} as c
        cross join {{ ref("corpus_size") }} as s
        where not c.is_seen
    ) as share_to_come
from (select distinct term from {{ seen }})
left join {{ ref("verdicts") }} using (term)

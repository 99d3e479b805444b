-- One row per form and mark that sets it off: code marks, quotes of its own, or a heading. `docs` may narrow it.
{% set code, quote, opening, heading = gap("code"), gap("quote"), gap("opening"), gap("heading") %}
with marks as (
    select
        doc_id,
        pieces,
        unnest(list_filter(
            range(1, len(pieces)), lambda i: pieces[i] in ({{ code }}, {{ quote }}, {{ opening }}, {{ heading }})
        )) as place
    from {{ ref("passages", or_sample=true) }}
    {% if docs is defined %}
    semi join {{ docs }} using (doc_id)
    {% endif %}
),

spans as (
    select
        doc_id,
        case pieces[place] when {{ code }} then 'code' when {{ heading }} then 'heading' else 'quotes' end as mark,
        pieces[place + 1:place + if(mark = 'heading', 20, 1)] as after,
        list_position(list_transform(after, lambda p: p in ({{ gap("line") }}, {{ gap("stop") }}, {{ heading }})), true)
            as ending,
        list_filter(list_slice(after, 1, coalesce(ending, 20)), lambda p: p >= {{ first_form }}) as words
    from marks
    where pieces[place] != {{ opening }} or pieces[place + 2] = {{ gap("closing") }}
)

select
    form_id,
    mark,
    count(*) as frequency,
    count_if(is_alone) as alone,
    count(distinct doc_id) as documents
from (select doc_id, mark, len(words) = 1 as is_alone, unnest(words) as form_id from spans)
group by form_id, mark

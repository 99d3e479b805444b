-- One row per way to read the column `kept`, the best first: the share of its cells that it reads, one that it
-- cannot, and one that the next best reads as something else.
{% from "readings.jinja" import filled, readings, value %}
with cells as materialized (
    select distinct {{ filled("written") }} as cell
    from (
        select {{ kept }}::varchar as written from {{ ref("documents") }}
        union all
        select {{ kept }}::varchar from {{ ref("stopsql_dropped") }}
    )
    where cell is not null
),

tried as materialized (
    {% for reading in readings %}
    {{ "union all" if not loop.first }}
    select
        cell,
        '{{ reading }}' as reading,
        {{ loop.index }} as preference,
        ({{ value(reading, "cell") }})::varchar as result
    from cells
    {% endfor %}
)

select
    own.reading,
    count(own.result) / count(*) as share,
    min(own.cell) filter (where own.result is null) as unread,
    case when count(rival.result) = count(*) then min(own.cell) filter (where own.result != rival.result) end
        as ambiguous,
    any_value(rival.reading) as rival,
    -- $9 and €9 are not the same number.
    count(distinct nullif(regexp_extract(own.cell, '\p{Sc}'), '')) as currencies
from tried as own
left join tried as rival
    on own.cell = rival.cell and own.preference + 1 = rival.preference and own.reading[:7] = rival.reading[:7]
group by own.reading, own.preference
order by share desc, own.preference asc

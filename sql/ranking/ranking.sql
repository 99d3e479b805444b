-- One row per term, ranked by a Borda count.
with standing as (
    {% include "ranking/standing.sql" %}
),

candidates as materialized (
    {% include "ranking/candidates.sql" %}
),

voter_ranks as (
    {% include "ranking/voter_ranks.sql" %}
),

borda as (
    {% include "ranking/borda.sql" %}
    {% if ballot.pool %}
    union all by name
    -- Terms outside the pool follow by frequency.
    select
        term,
        frequency,
        term_id,
        {{ ballot.pool }} + row_number() over (order by frequency desc, term asc) as rank
    from term_stats
    anti join candidates using (term_id)
    where frequency >= {{ ballot.min_frequency }}
    {% endif %}
)

select
    borda.rank,
    borda.term,
    coalesce(verdicts.verdict, 'keep') as verdict,
    borda.points,
    {% for voter in ballot.voters %}
    borda.{{ voter.column }},
    borda.{{ voter.name }}_rank{{ "," if not loop.last }}
    {% endfor %}
from borda
left join verdicts using (term)
{% if top is defined and top %}
where borda.rank <= {{ top }}
{% endif %}
order by borda.rank

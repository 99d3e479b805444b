-- One row per term, ranked by the Borda count of `ballot`.
{% set is_cut = top is defined and top %}
select
    borda.rank,
    borda.term,
    coalesce(verdicts.verdict, 'keep') as verdict,
    borda.points,
    {% for voter in ballot.voters %}
    borda.{{ voter.column }},
    borda.{{ voter.name }}_rank{{ "," if not loop.last }}
    {% endfor %}
from (
    select * from {{ ref("borda") }}
    {% if depth is defined %}
    where favoured_by = {{ ballot.voters | length }}
    {% elif ballot.pool and not (is_cut and top <= ballot.pool) %}
    union all by name
    -- Terms outside the pool follow by frequency.
    select
        term,
        frequency,
        term_id,
        {{ ballot.pool }} + row_number() over (order by frequency desc, term asc) as rank
    from {{ ref("term_stats") }}
    anti join {{ ref("candidates") }} using (term_id)
    where frequency >= {{ ballot.min_frequency }}
    {% endif %}
) as borda
left join {{ ref("verdicts") }} using (term)
{% if is_cut %}
where borda.rank <= {{ top }}
{% endif %}

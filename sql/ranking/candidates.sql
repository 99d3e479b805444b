-- One row per term that stands for election, with every voter's value.
select
    term_stats.term,
    term_stats.frequency,
    term_stats.mean_probability,
    {% for voter in ballot.voters if voter.column not in ("frequency", "mean_probability") %}
    {{ voter.column }},
    {% endfor %}
    term_stats.term_id
from term_stats
where term_stats.frequency >= {{ ballot.min_frequency }}
{% if ballot.pool %}
order by term_stats.frequency desc, term_stats.term asc
limit {{ ballot.pool }}
{% endif %}

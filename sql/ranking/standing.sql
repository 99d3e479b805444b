-- One row per term that stands for election.
select * from {{ ref("term_stats") }}
where frequency >= {{ ballot.min_frequency }}
{% if ballot.pool %}
order by frequency desc, term asc
limit {{ ballot.pool }}
{% endif %}

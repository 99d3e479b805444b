-- One row per term that the report shows: those listed, those judged, and the first of the ranking.
with shown as materialized (
    select
        term,
        listed_terms.term is not null as is_listed,
        ranked.rank
    from {{ ref("election") }} as ranked
    full join {{ ref("verdicts") }} using (term)
    left join {{ ref("chosen_list") }} as listed_terms using (term)
    where is_listed or verdicts.term is not null or ranked.rank <= 100
)

select
    shown.is_listed,
    shown.rank,
    evidence.* exclude (frequency),
    {% if purpose == "topics" %}
    topic_additions.* exclude (term),
    {% elif purpose == "search" %}
    term in (select s.term from {{ ref("subjects") }} as s) as is_subject,
    {% endif %}
    coalesce(term_stats.frequency, 0) as frequency,
    coalesce(term_stats.document_frequency, 0) / corpus_size.documents as document_share
from shown
inner join {{ apply("word_evidence", wanted="shown") }} as evidence using (term)
left join {{ ref("term_stats") }} using (term)
{% if purpose == "topics" %}
left join {{ ref("topic_additions") }} using (term)
{% endif %}
cross join {{ ref("corpus_size") }}
order by shown.rank nulls last, term

-- One row per term that the report shows: those listed, those judged, and the first of the ranking.
select
    term,
    listed_terms.term is not null as is_listed,
    ranked.rank,
    coalesce(verdicts.verdict, 'keep') as verdict,
    {% if purpose == "topics" %}
    coalesce('for topics: ' || topic_additions.cause, verdicts.basis) as basis,
    {% else %}
    verdicts.basis,
    {% endif %}
    verdicts.decision,
    decisions.reason,
    coalesce(term_stats.frequency, 0) as frequency,
    coalesce(term_stats.document_frequency, 0) / corpus_size.documents as document_share,
    term_stats.grammar_score
from {{ ref("election") }} as ranked
full join {{ ref("verdicts") }} using (term)
left join {{ ref("chosen_list") }} as listed_terms using (term)
left join {{ ref("decisions") }} using (term)
left join {{ ref("term_stats") }} using (term)
{% if purpose == "topics" %}
left join {{ ref("topic_additions") }} using (term)
{% endif %}
cross join {{ ref("corpus_size") }}
where is_listed or verdicts.term is not null or ranked.rank <= 100
order by ranked.rank nulls last, term

-- One row per language whose stretches another explains as well, as Bosnian does Croatian: that twin.
{% set assigned = ref("stretch_languages") %}
with totals as (
    select
        assigned.language,
        scores.language as rival,
        sum(scores.score) as score,
        sum(assigned.words) as words
    from {{ ref("stretch_scores") }} as scores
    inner join {{ assigned }} as assigned using (stretch)
    group by assigned.language, scores.language
)

select
    own.language,
    arg_max(other.rival, (other.score, other.rival)) as twin
from totals as other
inner join totals as own on other.language = own.language and own.language = own.rival
where other.rival != own.language and other.score > own.score - 1000 - 60 * own.words
group by own.language

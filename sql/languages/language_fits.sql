-- One row per variety of a language: how well its markers, its commonest function words, fit the corpus's rates.
--
-- Related languages share many. So varieties are ordered by their overlap with the corpus, with --lang first, and
-- each is judged only by the markers that no earlier one has.
{% from "macros.jinja" import loosely_spelt %}
{% set spelling = loosely_spelt("term") %}
with observed as (
    select
        {{ spelling }} as spelling,
        sum(frequency) as hits,
        sum(rate::decimal(18, 12))::double as observed
    from {{ ref("common_words") }}
    group by all
),

expected as (
    select
        language,
        variety,
        {{ spelling }} as spelling,
        sum(rate::decimal(18, 12))::double as expected,
        bool_or(is_marker) as is_marker
    from {{ seed("markers", ref("settings")) }}
    group by all
),

precedence as (
    select
        variety,
        row_number() over (
            order by
                language in (select s.value from {{ ref("settings") }} as s where s.name = 'lang') desc,
                round(sum(least(expected, coalesce(observed, 0))), 9) desc,
                variety asc
        ) as place
    from expected
    left join observed using (spelling)
    where is_marker
    group by language, variety
),

own_markers as (
    select *
    from expected
    inner join precedence using (variety)
    left join observed using (spelling)
    qualify is_marker and expected > 10 * coalesce(
        max(expected) over (partition by spelling order by place rows between unbounded preceding and 1 preceding), 0
    )
)

select
    language,
    place,
    count(observed) as markers_seen,
    sum(hits) as hits,
    -- The share of the text that would explain those hits, and the Bhattacharyya coefficient of the two distributions.
    round(sum(observed) / sum(expected), 6) as extent,
    round(sum(sqrt(observed * expected)) / sqrt(sum(observed) * sum(expected)), 6) as fit
from own_markers
group by language, place

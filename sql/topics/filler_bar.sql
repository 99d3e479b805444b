-- One row: the information below which a word is filler.
--
-- A word seldom recurs in a short document, so there every word has little information. The bar falls with that of
-- the typical content word. Where that is near zero, only a word that most documents hold once, a sign-off, is filler.
with content_words as (
    select if(count(*) >= 20, median(information), 0) as typical
    from {{ ref("topic_evidence") }}
    where screen_verdict = 'keep'
)

select
    typical,
    coalesce(doubt != 'not prose', true) as is_prose,
    typical >= 0.1 and is_prose as is_measurable,
    case
        when is_measurable then least(0.2, typical / 2)
        when is_prose then -0.5
    end as filler_below
from content_words
cross join {{ ref("screen_evidence") }}

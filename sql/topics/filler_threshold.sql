-- One row: the information below which a word is spread evenly, and that below which it is a sign-off.
--
-- A word seldom recurs in a short document, so there every word has little information. The threshold falls with
-- that of the typical content word. Where that is near zero, only a word that most documents hold once is a sign-off.
with content_words as (
    select if(count(*) >= 20, median(information), 0) as typical
    from {{ ref("topic_evidence") }}
    where screen_verdict = 'keep'
)

select
    typical,
    coalesce(doubt != 'not prose', true) as is_prose,
    typical >= 0.1 and is_prose as is_measurable,
    case when is_measurable then least(0.2, typical / 2) end as even_below,
    if(is_measurable, 0, -0.5)::double as sign_off_below
from content_words
cross join {{ ref("screen_evidence") }}

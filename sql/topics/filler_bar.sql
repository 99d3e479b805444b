-- One row: the information below which a word is spread evenly, or is a sign-off; and the company below which it is filler.
--
-- A word seldom recurs in a short document, so there every word has little information. The bar falls with that of
-- the typical content word. Where that is near zero, only a word that most documents hold once is a sign-off.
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
    if(is_measurable, 0, -0.5)::double as sign_off_below,
    -- A text of a sentence or two has few words to spare.
    if(corpus_size.tokens < 50 * corpus_size.documents, 1 / 3, 1 / 2) as company_below
from content_words
cross join {{ ref("screen_evidence") }}
cross join {{ ref("corpus_size") }}

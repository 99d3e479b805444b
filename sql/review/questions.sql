-- One row per term that a sheet asks about, and its place there.
with known as (
    select coalesce(sum(share), 0) as share
    from {{ ref("stopsql_languages") }}
    semi join {{ ref("stopsql_negations") }} using (language)
    where is_listed
),

-- A negation does harm if it is common and on the list. Nothing in a corpus tells it from the other function words.
suspects as materialized (
    select
        term,
        row_number() over (order by frequency desc, term asc) as place
    from {{ ref("askable") }}
    where
        (screen_verdict = 'stop' or basis in ('prior: like a negation', 'translations: negation', 'negation'))
        and basis != 'closed class' and (select k.share from known as k) < 0.9
    qualify place <= 10 and answer is null
),

likeliest as (
    select
        term,
        -- Frequency counts for little, or the commonest nouns would come before every rarer function word.
        -- A word that was seen once may never come again.
        row_number() over (order by is_seen asc, round(ln(chance) + ln(frequency - 0.9) / 4, 6) desc, term asc) as place
    from {{ ref("chances") }}
    anti join suspects using (term)
    qualify place <= {{ top }}
)

select term, 'negation?' as question, place from suspects
union all
select term, 'stop?', 10 + place from likeliest

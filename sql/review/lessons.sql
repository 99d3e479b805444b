{# materialized: scratch #}
-- One row per answered term: how hard its answer pulls on the words that share its traits.
--
-- This is a logistic regression on top of the screen's log odds, with a ridge of 1. At its optimum, each pull is
-- the answer less the fitted chance. Each round moves the pulls towards that, by a step too short to overshoot.
with recursive answered as materialized (
    select term_id, log_odds, answer from {{ ref("askable") }} where answer is not null
),

known as materialized (select * from {{ ref("traits") }} semi join answered using (term_id)),

sizes as (select * replace (abs(value) as value) from known),

ones as (select term_id, 1 as pull from answered),

steps as materialized (
    select
        answered.*,
        1 / (1 + alike.pulled / 4) as step
    from answered
    inner join {{ apply("pulled", words="sizes", pulls="ones") }} as alike using (term_id)
),

rounds (number, term_id, pull) as (
    select 0, term_id, 0::double from answered
    union all
    select
        rounds.number + 1,
        term_id,
        rounds.pull + steps.step * (steps.answer - 1 / (1 + exp(-steps.log_odds - fitted.pulled)) - rounds.pull)
    from rounds
    inner join steps using (term_id)
    inner join {{ apply("pulled", words="known", pulls="rounds") }} as fitted using (term_id)
    where rounds.number < 100
)

select term_id, pull from rounds where number = 100

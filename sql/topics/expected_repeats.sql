-- One row per frequency cf among `terms`: the Σ n · ln n / cf that chance would give a term of that frequency.
--
-- Gerlach, Shi and Amaral shuffle the corpus to find it. In a document of L words, chance gives the term
-- k ~ Poisson(cf · L / T) occurrences, and E[k · ln k] = (cf · L / T) · E[ln(k + 1)].
-- So it is Σ (L / T) · E[ln(k + 1)].
{% from "macros.jinja" import fixed_point, real %}
with lengths as (
    select
        length,
        sum(length) as tokens
    from {{ ref("documents") }}
    where length > 0
    group by length
),

-- Documents whose lengths are within about a tenth of each other are taken together.
bands as (
    select
        sum(tokens) as tokens,
        sum(tokens * length) / sum(tokens) as length
    from lengths
    group by round(8 * ln(length))
),

rates as (
    select
        frequency,
        bands.tokens / corpus_size.tokens as share,
        exp(round(ln(frequency * bands.length / corpus_size.tokens), 3)) as rate
    from (select distinct frequency from {{ terms }}) as frequencies
    cross join bands
    cross join {{ ref("corpus_size") }}
),

series as (
    select
        rate,
        sum({{ fixed_point("exp(k * ln(rate) - rate - lgamma(k + 1)) * ln(k + 1)", bits=50) }}) as expected
    from (select distinct rate from rates where rate < 10) as small_rates
    cross join (select unnest(range(1, 40)) as k)
    group by rate
),

expectations as (
    select
        frequency,
        -- For a large rate, the series' limit.
        share * coalesce({{ real("expected", bits=50) }}, ln(rate) + 1 / (2 * rate) + 1 / (12 * rate * rate)) as part
    from rates
    left join series using (rate)
)

select
    frequency,
    {{ real("sum(" ~ fixed_point("part", bits=50) ~ ")", bits=50) }} as expected_repeats
from expectations
group by frequency

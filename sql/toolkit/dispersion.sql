{# materialized: macro() #}
-- One row per term: how evenly it is spread over the documents. An even term has dp near 0, and juilland_d near 1.
--
-- Gries (2008):  DP = ½ Σ |n / frequency − L / T|,  which sql/voters/dispersion.sql adds up.
-- Juilland and Chang-Rodríguez (1964):  D = 1 − (the standard deviation of p / its mean) / √(N − 1).
select
    term,
    dispersion as dp,
    round(1 - sqrt(greatest(mean_square / mean_probability ** 2 - 1, 0) / nullif(documents - 1, 0)), 12) as juilland_d
from {{ ref("mean_and_variance") }}
inner join {{ ref("dispersion") }} using (term_id)
order by dp, term

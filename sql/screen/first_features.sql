{# materialized: scratch #}
-- One row per word and feature that the first pass reads.
{% from "macros.jinja" import centred %}
with measured as (
    select * from {{ ref("context_features") }}
    union all
    select * from {{ ref("shape_features") }}
)

{{ centred("measured", ref("judged_words")) }}
union all
select word, 'frequency', 5 - ln(frequency_rank + 3) from {{ ref("judged_words") }}
union all
select word, 'evidence', -1 / sqrt(word_n + 1) from {{ ref("judged_words") }}

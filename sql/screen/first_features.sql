-- One row per word and feature that the first pass reads.
{% from "macros.jinja" import centred %}
with measured as (
    select * from ({% include "screen/context_features.sql" %})
    union all
    select * from ({% include "screen/shape_features.sql" %})
)

{{ centred("measured") }}
union all
select word, 'frequency', 5 - ln(frequency_rank + 3) from judged_words
union all
select word, 'evidence', -1 / sqrt(word_n + 1) from judged_words

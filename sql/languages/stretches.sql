{# materialized: scratch #}
-- One row per word in a stretch, spelt as the markers are.
{% from "macros.jinja" import loosely_spelt %}
select
    stretch,
    {{ loosely_spelt("term") }} as spelling
from {{ ref("stretch_words") }}

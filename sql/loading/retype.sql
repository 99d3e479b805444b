-- Gives the column `kept` of `relation` the type `kind`, by its `reading`.
{% from "readings.jinja" import filled, value %}
alter table {{ relation }} alter column {{ kept }} type {{ kind }}  -- noqa: PRS
using {{ value(reading, filled(kept ~ "::varchar")) }}

-- Gives the kept `column` of `table` the type of its `reading`.
{% from "readings.jinja" import filled, value %}
alter table {{ table }} alter column {{ column }} type {{ type }} using {{ value(reading, filled(column ~ "::varchar")) }}

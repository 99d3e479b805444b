{# materialized: table #}
-- One row per basis that a verdict can have.
select * from {{ seed("bases") }}

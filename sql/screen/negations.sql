{# materialized: table #}
-- One row per negation that the language profile names.
select distinct term from {{ seed("profile_negations", ref("settings")) }}

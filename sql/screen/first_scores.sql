{# materialized: scratch #}
-- One row per judged word: the first network's score.
select * from {{ apply("network", features=ref("first_features"), number=1) }}

{# materialized: macro(word, width := 5) #}
-- One row per occurrence of a word, with the words before and after it.
--
-- Luhn (1960), "Key word-in-context index for technical literature".
with windows as materialized {{ apply("hits", reach="width") }}

select * from {{ apply("context_lines", windows="windows", keys="doc_id, position") }} as spelt
order by doc_id, position

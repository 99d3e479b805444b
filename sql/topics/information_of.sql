-- One row per term of `terms`: how much more it keeps to a few documents than chance would have it, in bits.
--
-- Gerlach, Shi and Amaral: the document entropy that chance would give, less the term's own.
select
    terms.*,
    (ln(frequency) - expected_repeats - document_entropy) / ln(2) as information
from {{ terms }} as terms
inner join {{ apply("expected_repeats", terms=terms) }} as by_chance using (frequency)

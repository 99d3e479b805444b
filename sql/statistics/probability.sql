-- One row per row of `counts`, where a term occurs n times in a document of `length` words: its probability there.
--
-- Alajmi et al., step 1.
select
    *,
    n / length as p
from {{ counts }}

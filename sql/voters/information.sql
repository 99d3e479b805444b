-- One row per standing term: Gerlach, Shi and Amaral's information.
select
    term_id,
    information
from {{ apply("information_of", terms=ref("standing")) }}

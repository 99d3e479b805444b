-- One row per term of `terms` that 20 passages of the sample hold: their likeness, over that of the typical word's.
--
-- There are no rows where the typical word's passages are hardly alike, since the corpus then shows no subjects.
with typical_terms as materialized (
    -- One in five gives much the same median, for a fifth of the work.
    select distinct term_id from {{ ref("passage_vectors") }} where dimension % 5 = 0
),

all_terms as (
    select term_id from typical_terms
    union
    select term_id from {{ terms }}
),

measured as materialized {{ apply("likeness", terms="all_terms") }},

typical as (
    select median(likeness) as likeness
    from measured
    semi join typical_terms using (term_id)
    where passages >= 5
    having count(*) >= 100 and median(likeness) >= 0.002
)

select
    term_id,
    measured.share_of_passages,
    measured.likeness / typical.likeness as company
from measured
semi join {{ terms }} using (term_id)
cross join typical
where measured.passages >= 20

-- One row per term in the stored documents `docs`: their share of its sums.
with counts as (
    select
        counted.term_id,
        counted.n,
        documents.length
    from {{ apply("counts", docs=docs) }} as counted
    inner join (select * from {{ ref("documents") }} semi join {{ docs }} using (doc_id)) as documents using (doc_id)
)

select * from {{ apply("sums", counts="counts") }}

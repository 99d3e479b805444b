-- One row per word in a stretch of up to 128 pieces. Stretches are drawn from the sample, about 30,000 pieces in all.
{% set sample = ref("sample") %}
with drawn as (
    select
        row_number() over () as stretch,
        pieces[start + 1:start + 128] as pieces
    from (select *, unnest(range(0, len(pieces), 128)) as start from {{ sample }})
    where hash(passage, start) % 10000 < 10000 * 30000 / (select sum(len(s.pieces)) from {{ sample }} as s)
),

words as materialized (select stretch, unnest(pieces) as form_id from drawn),

terms as (
    select forms.form_id, term_sums.term
    from {{ ref("term_sums") }}
    inner join (select * from {{ ref("forms") }} semi join words using (form_id)) as forms using (term_id)
)

select stretch, term from words inner join terms using (form_id)

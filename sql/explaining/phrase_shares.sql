-- One row per phrase of `phrases` that is boilerplate after all: the share of the documents that hold it.
-- A large corpus is judged by some of its documents, each of them whole.
with size as (
    select greatest(1, least(sum(length) // 1000000, count(*) // 50)) as step
    from {{ ref("documents", or_sample=true) }}
),

chosen as materialized (
    select doc_id from {{ ref("documents", or_sample=true) }}
    where length > 0 and content_hash % (select s.step from size as s) = 0
),

texts as materialized (
    select
        ' ' || string_agg(
            nullif(array_to_string(list_filter(pieces, lambda piece: piece >= {{ first_form }}), '  '), ''),
            '  ' order by first_position
        ) || ' ' as words
    from {{ ref("passages", or_sample=true) }}
    semi join chosen using (doc_id)
    group by doc_id
),

needles as (select place, ' ' || array_to_string(form_ids, '  ') || ' ' as needle from {{ phrases }})

select
    place,
    count(*) / (select count(*) from chosen) as share,
    (select s.step from size as s) = 1 as is_exact
from texts
inner join needles on contains(texts.words, needles.needle)
group by place
having count(*) >= 5 and share >= 0.1 and sum(len(string_split(texts.words, needles.needle)) - 1) <= 1.5 * count(*)
order by share desc, place asc

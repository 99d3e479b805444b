-- Turns the merged sums, which are keyed by text, into the file's tables, which are keyed by id.
insert into {{ ref("term_sums") }} by name
select *, row_number() over () as term_id from {{ merged_terms }};

insert into {{ ref("forms") }} by name
select
    merged_forms.form,
    merged_forms.frequency,
    term_sums.term_id,
    {{ first_form }} - 1 + row_number() over () as form_id
from {{ merged_forms }}
inner join {{ ref("term_sums") }} using (term);

insert into {{ ref("label_sums") }} by name
select
    merged_label_terms.* exclude (term),
    term_sums.term_id
from {{ merged_label_terms }}
inner join {{ ref("term_sums") }} using (term);

insert into {{ ref("labels") }} by name select * from {{ merged_labels }};

insert into {{ ref("corpus_size") }} by name select * exclude (whole) from {{ merged_size }};

insert into {{ ref("documents", or_sample=true) }} by name
select
    row_number() over (order by content_hash) as doc_id,
    content_hash,
    min(name) as name,
    min(label) as label,
    min(length) as length
from {{ merged_sample }}
group by content_hash;

insert into {{ ref("passages", or_sample=true) }} by name
with places as (
    select
        content_hash,
        first_position,
        unnest(words) as word,
        generate_subscripts(words, 1) as place
    from (select distinct on (content_hash, first_position) * from {{ merged_sample }})
),

numbered as (
    select
        places.content_hash,
        places.first_position,
        list(coalesce(forms.form_id, try_cast(places.word as uinteger)) order by places.place) as padded
    from places
    left join {{ ref("forms") }} on places.word = forms.form
    group by places.content_hash, places.first_position
)

select
    documents.doc_id,
    numbered.first_position,
    numbered.padded[1] as piece_before,
    numbered.padded[2:-2] as pieces,
    numbered.padded[-1] as piece_after
from numbered
inner join {{ ref("documents", or_sample=true) }} as documents using (content_hash);

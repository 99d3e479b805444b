-- One row: the corpus in figures.
select
    documents + empty_documents as documents,
    empty_documents,
    tokens,
    (select count(*) from {{ ref("term_sums") }}) as terms,
    (select count(*) from {{ ref("forms") }}) as spellings,
    round(tokens / documents, 1) as words_per_document
from {{ ref("corpus_size") }}

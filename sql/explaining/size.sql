-- One row: the corpus in figures.
select
    documents + empty_documents as documents,
    empty_documents,
    tokens,
    (select count(*) from term_sums) as terms,
    (select count(*) from forms) as spellings,
    round(tokens / documents, 1) as words_per_document
from corpus_size

"""Some of a corpus's documents, as the corpus that loading only them would have made. It lives in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import polars as pl

from stopsql import store
from stopsql.budget import Budget
from stopsql.errors import StopsqlError
from stopsql.lists.lookup import tokenizer_of
from stopsql.loading import languages, recutting
from stopsql.loading.writer import Writer
from stopsql.notes import counted, log
from stopsql.store import Database, derived
from stopsql.store.query import matching_documents
from stopsql.text.tokenizer import Tokenizer


@contextmanager
def selected(db: Database, database: Path, where: str) -> Iterator[Database]:
    db.layout.relation("documents", or_sample=False)
    with store.reading(database) as for_the_user:  # a query leaves its connection locked
        documents = matching_documents(for_the_user, where)
    if not documents["length"].sum():
        raise StopsqlError("no document that holds a word meets --where; `query` shows what `documents` holds")
    log.info(f"Using {len(documents):,} of {counted(db.value('select count(*) from documents'), 'document')}.")
    old = tokenizer_of(db)
    with _empty(db) as (part, catalog):

        def attempt(known: languages.Languages | None) -> None:
            _fill(db, catalog, documents["doc_id"], with_words=known is None)
            settings = old.settings
            if known is not None:
                derived.drop_beside(part)
                new = Tokenizer(settings := languages.adopt(part, settings, known))
                part.execute("update sources set word_rules = $rules", rules=new.rules)
                writer = Writer(part, new, Budget(), origin=lambda batch, row: batch["name"][row])
                for _ in writer.write(recutting.batches(db, documents["doc_id"], old, new)):
                    pass
            derived.build_beside(part)
            languages.confirm(part, settings, is_last_attempt=known is not None)

        languages.until_rules_fit(attempt)
        yield part


@contextmanager
def drawn(db: Database, doc_ids: pl.Series) -> Iterator[Database]:
    """A random part. It keeps the whole corpus's word rules, so that its terms compare with the others'."""
    with _empty(db) as (part, catalog):
        _fill(db, catalog, doc_ids, with_words=True)
        derived.build_for_lists(part)
        yield part


@contextmanager
def _empty(db: Database) -> Iterator[tuple[Database, str]]:
    catalog = f"part_{uuid4().hex}"
    db.execute(f"attach ':memory:' as {catalog}")
    with db.connection.cursor() as connection:  # which has temporary relations of its own
        connection.execute(f"use {catalog}; set enable_progress_bar = false")
        yield Database(connection), catalog
    db.execute(f"detach {catalog}")


def _fill(db: Database, catalog: str, doc_ids: pl.Series, with_words: bool) -> None:
    db.run_step("part", catalog=catalog, part=doc_ids.to_frame("doc_id"), with_words=with_words)

"""Some of a corpus's documents, as the corpus that loading only them would have made. It lives in memory."""

from collections.abc import Callable, Iterable, Iterator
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
from stopsql.messages import command, option
from stopsql.notes import counted, log
from stopsql.parallel import map_ahead
from stopsql.store import Database, derived
from stopsql.store.query import matching_documents
from stopsql.text.tokenizer import Tokenizer


@contextmanager
def selected(db: Database, database: Path, where: str) -> Iterator[Database]:
    db.layout.relation("documents", or_sample=False)
    with store.reading(database) as for_the_user:  # a query leaves its connection locked
        documents = matching_documents(for_the_user, where)
    if not documents["length"].sum():
        raise StopsqlError(
            t"no document that holds a word meets {option('where')}; {command('query')} shows what `documents` holds"
        )
    log.info(f"Using {len(documents):,} of {counted(db.value('select count(*) from documents'), 'document')}.")
    old = tokenizer_of(db)
    with _dropping(_empty(db)) as part:

        def attempt(known: languages.Languages | None) -> None:
            _fill(db, part, documents["doc_id"], with_words=known is None)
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


def drawn[Result](db: Database, draws: Iterable[pl.Series], read: Callable[[Database], Result]) -> Iterator[Result]:
    """Reads random parts, on every core. They keep the whole corpus's word rules, so that their terms compare."""

    def filled(doc_ids: pl.Series) -> Database:
        _fill(db, part := _empty(db), doc_ids, with_words=True)
        return part

    def judged_and_read(part: Database) -> Result:
        with _dropping(part):
            derived.build_for_lists(part)
            return read(part)

    return map_ahead(judged_and_read, map(filled, draws), Budget().workers)


def _empty(db: Database) -> Database:
    part, catalog = Database(db.connection.cursor()), f"part_{uuid4().hex}"  # with temporary relations of its own
    part.execute(f"attach ':memory:' as {catalog}; use {catalog}; set enable_progress_bar = false")
    return part


def _fill(db: Database, part: Database, doc_ids: pl.Series, with_words: bool) -> None:
    db.run_step("part", catalog=_catalog(part), part=doc_ids.to_frame("doc_id"), with_words=with_words)


@contextmanager
def _dropping(part: Database) -> Iterator[Database]:
    with part.connection:
        yield part
        part.execute(f"use memory; detach {_catalog(part)}")


def _catalog(part: Database) -> str:
    return str(part.value("select current_database()"))

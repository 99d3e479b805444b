"""Some of a corpus's documents, as the corpus that loading only them would have made. It lives in memory."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

import polars as pl

from stopsql import store
from stopsql.budget import Budget
from stopsql.errors import StopsqlError
from stopsql.loading import word_rules
from stopsql.messages import command, option
from stopsql.notes import counted, log
from stopsql.parallel import map_ahead
from stopsql.store import Database, derived
from stopsql.store.query import matching_documents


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
    with _dropping(_filled(db, documents["doc_id"])) as part:
        word_rules.derive(part, derived.build_beside, Budget())
        yield part


def drawn[Result](db: Database, draws: Iterable[pl.Series], read: Callable[[Database], Result]) -> Iterator[Result]:
    """Reads random parts, on every core. They keep the whole corpus's word rules, so that their terms compare."""

    def judged_and_read(part: Database) -> Result:
        with _dropping(part):
            derived.build_for_lists(part)
            return read(part)

    return map_ahead(judged_and_read, map(partial(_filled, db), draws), Budget().workers)


def _filled(db: Database, doc_ids: pl.Series) -> Database:
    part, catalog = Database(db.connection.cursor()), f"part_{uuid4().hex}"  # with temporary relations of its own
    part.execute(f"attach ':memory:' as {catalog}; use {catalog}; set enable_progress_bar = false")
    db.run_step("part", catalog=catalog, part=doc_ids.to_frame("doc_id"))
    return part


@contextmanager
def _dropping(part: Database) -> Iterator[Database]:
    with part.connection:
        yield part
        part.execute(f"use memory; detach {part.value('select current_database()')}")

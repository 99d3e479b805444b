"""A load: one transaction that brings the file up to date with its sources."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import polars as pl

from stopsql import schema, store
from stopsql.errors import StopsqlError
from stopsql.loading.duplicates import Deduplicator, hashed
from stopsql.loading.ledger import Ledger
from stopsql.loading.summary import summarise
from stopsql.loading.writer import Writer
from stopsql.notes import log, some
from stopsql.progress import progress_bar
from stopsql.reading.batches import batches, checked, origin
from stopsql.reading.files import Finder
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Skip
from stopsql.reading.sources import Source, find
from stopsql.reading.splitting import split, stripped
from stopsql.templates import render
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer


def load(path: Path, given: Iterable[object], options: ReadOptions, asked: Settings, replace: bool) -> pl.DataFrame:
    finder = Finder(options.input_format, ignored={os.path.realpath(path) + end for end in ("", ".wal", ".tmp")})
    with ExitStack() as cleanup:
        sources = list(find(given, finder, cleanup))
        if not sources:
            skipped = [name for names in finder.skipped.values() for name in names]
            raise StopsqlError("nothing to load" + (f"; skipped {some(skipped)} (see --as)" if skipped else ""))
        with store.writing(path, options.budget) as db:
            tokenizer = Tokenizer(prepare(db, asked, replace))
            ledger = Ledger(db, path)
            plan = ledger.plan(sources, options.signature(), finder.folders)
            _forget(db, plan.stale)
            first_doc_id = db.value("select coalesce(max(doc_id), 0) + 1 from documents")
            dropped: Mapping[int, int] = {}
            if plan.to_read:
                dropped = _add(db, plan.to_read, options, tokenizer, finder.skip)
                ledger.record(plan.to_read, options.signature(), dropped)
            summary = summarise(db, plan, first_doc_id, finder.skipped, sum(dropped.values()))
    return summary.announced()


def prepare(db: store.Database, asked: Settings, replace: bool) -> Settings:
    """Readies the file for documents, and gives the settings to cut them with."""
    if db.relations():
        stored = Settings.stored(db.settings())
        if not replace:
            stored.refuse_conflict(asked)
            return stored
        if dropped := sorted(stored.to_store().keys() - asked.to_store().keys()):
            log.warning(f"--replace starts afresh, so --{', --'.join(dropped)} of the earlier load no longer holds.")
        schema.drop(db)
    schema.create(db)
    values = {"stopsql_format": str(store.FORMAT_VERSION), **asked.to_store()}
    db.insert("settings", pl.DataFrame({"name": list(values), "value": list(values.values())}))
    return asked


def documents(
    sources: Mapping[int, Source], options: ReadOptions, tokenizer: Tokenizer, skip: Skip
) -> Iterator[pl.DataFrame]:
    for batch in split(checked(batches(sources, options, skip), sources, options), options, tokenizer):
        yield hashed(stripped(batch, options.strip))


def _forget(db: store.Database, source_ids: list[int]) -> None:
    if source_ids:
        with db.seeing(stale=pl.DataFrame({"source_id": source_ids})):
            db.run("create temp table stale_sources as from stale")
        db.run(render("loading/forget"))


def _add(
    db: store.Database, sources: Mapping[int, Source], options: ReadOptions, tokenizer: Tokenizer, skip: Skip
) -> Mapping[int, int]:
    """Gives the number of duplicates that were dropped from each source."""
    writer = Writer(db, tokenizer, options.budget, partial(origin, sources=sources))
    incoming = documents(sources, options, tokenizer, skip)
    deduplicate = Deduplicator(db) if options.dedupe else None
    if deduplicate:
        incoming = filter(len, map(deduplicate, incoming))
    with progress_bar({number: source.size for number, source in sources.items()}) as advance:
        for written in writer.write(incoming):
            advance(written["source_id"][-1], len(written))
    return deduplicate.dropped if deduplicate else {}

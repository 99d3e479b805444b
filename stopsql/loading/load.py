"""A load: one transaction that brings the file up to date with its sources."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.errors import StopsqlError
from stopsql.loading.duplicates import Deduplicator, hashed
from stopsql.loading.ledger import Ledger
from stopsql.loading.preparing import prepare
from stopsql.loading.summary import summarise
from stopsql.loading.writer import Writer, next_doc_id
from stopsql.notes import some
from stopsql.progress import progress_bar
from stopsql.reading.batches import batches, checked, origin
from stopsql.reading.files import Finder
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Skip
from stopsql.reading.sources import Source, find
from stopsql.reading.splitting import split, stripped
from stopsql.screen.scoring import screen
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
            first_doc_id = next_doc_id(db)
            dropped: Mapping[int, int] = {}
            if plan.to_read:
                dropped = add_documents(db, plan.to_read, options, tokenizer, finder.skip)
                ledger.record(plan.to_read, options.signature(), dropped)
                screen(db)
            summary = summarise(db, plan, first_doc_id, finder.skipped, sum(dropped.values()))
    return summary.announced()


def documents(
    sources: Mapping[int, Source], options: ReadOptions, tokenizer: Tokenizer, skip: Skip
) -> Iterator[pl.DataFrame]:
    whole = checked(batches(sources, options, skip), sources, options)
    return map(hashed, split((stripped(batch, options.strip) for batch in whole), options, tokenizer))


def _forget(db: store.Database, source_ids: list[int]) -> None:
    if source_ids:
        db.hold(stale_sources=pl.DataFrame({"source_id": source_ids}))
        db.run_step("loading/forget")


def add_documents(
    db: store.Database, sources: Mapping[int, Source], options: ReadOptions, tokenizer: Tokenizer, skip: Skip
) -> Mapping[int, int]:
    """Gives the number of duplicates that were dropped from each source."""
    writer = Writer(db, tokenizer, options.budget, partial(origin, sources=sources))
    incoming = documents(sources, options, tokenizer, skip)
    deduplicate = Deduplicator(db) if options.dedupe else None
    if deduplicate:
        incoming = filter(len, map(deduplicate, incoming))
    # polars' default engine streams, which costs more than it saves on one series at a time.
    with (
        pl.Config(engine_affinity="in-memory"),
        progress_bar({number: source.size for number, source in sources.items()}) as advance,
    ):
        for written in writer.write(incoming):
            advance(written["source_id"][-1], len(written))
    return deduplicate.dropped if deduplicate else {}

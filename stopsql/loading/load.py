"""A load: one transaction that brings the file up to date with its sources."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.errors import StopsqlError
from stopsql.loading.duplicates import Repeats, hashed, misplaced_copies
from stopsql.loading.ledger import Ledger
from stopsql.loading.own_files import without_our_own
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
from stopsql.store import derived
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer


def load(path: Path, given: Iterable[object], options: ReadOptions, asked: Settings, replace: bool) -> pl.DataFrame:
    finder = Finder(options.input_format, ignored={os.path.realpath(path) + end for end in ("", ".wal", ".tmp")})
    with ExitStack() as cleanup:
        sources = list(find(given, finder, cleanup))
        with store.writing(path, options.budget) as db:
            sources = without_our_own(db, sources, finder.skip)
            if not sources:
                skipped = [name for names in finder.skipped.values() for name in names]
                raise StopsqlError("nothing to load" + (f"; skipped {some(skipped)} (see --as)" if skipped else ""))
            tokenizer = Tokenizer(prepare(db, asked, replace))
            ledger = Ledger(db, path, options, tokenizer.rules)
            plan, first_doc_id = ledger.plan(sources), next_doc_id(db)
            if plan.to_read:
                add_documents(db, plan.to_read, options, tokenizer, finder.skip)
            if plan.places:
                ledger.record(plan)
                _settle(db, plan.stale)
                derived.store(db)
            summary = summarise(db, plan, first_doc_id, finder.skipped, tokenizer.rules)
    return summary.announced()


def documents(
    sources: Mapping[int, Source], options: ReadOptions, tokenizer: Tokenizer, skip: Skip
) -> Iterator[pl.DataFrame]:
    whole = checked(batches(sources, options, skip), sources, options)
    return map(hashed, split((stripped(batch, options.strip) for batch in whole), options, tokenizer))


def add_documents(
    db: store.Database, sources: Mapping[int, Source], options: ReadOptions, tokenizer: Tokenizer, skip: Skip
) -> None:
    writer = Writer(db, tokenizer, options.budget, partial(origin, sources=sources))
    incoming = documents(sources, options, tokenizer, skip)
    # polars' default engine streams, which costs more than it saves on one series at a time.
    with (
        pl.Config(engine_affinity="in-memory"),
        progress_bar({number: source.size for number, source in sources.items()}) as advance,
    ):
        for written in writer.write(map(Repeats(), incoming) if options.dedupe else incoming):
            advance(written["source_id"][-1], len(written))


def _settle(db: store.Database, stale: list[int]) -> None:
    """Stale documents go last, since a duplicate that was dropped for one of them takes its words from it."""
    stale_sources = pl.DataFrame({"source_id": stale}, {"source_id": pl.UInt32})
    needless, needed = misplaced_copies(db, stale_sources)
    if len(needed):
        db.run_step("restore", needed=needed)
    if stale or len(needless):
        db.run_step("forget", stale_sources=stale_sources, needless=needless)

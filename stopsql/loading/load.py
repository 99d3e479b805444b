"""A load: one transaction that brings the file up to date with its sources."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.errors import StopsqlError
from stopsql.explaining.languages import shares
from stopsql.loading import languages
from stopsql.loading.damage import Damage
from stopsql.loading.duplicates import Repeats, hashed, misplaced_copies
from stopsql.loading.kept_columns import add_empty
from stopsql.loading.ledger import Ledger
from stopsql.loading.own_files import without_our_own
from stopsql.loading.preparing import prepare
from stopsql.loading.summary import Summary, summarise
from stopsql.loading.writer import Writer, next_doc_id
from stopsql.messages import joined
from stopsql.notes import skip_notes
from stopsql.progress import progress_line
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

    def attempt(known: languages.Languages | None) -> Summary:
        notes = Finder(skipped=deepcopy(finder.skipped))
        with store.writing(path, options.budget) as db:
            if not (sources := without_our_own(db, found, notes.skip)):
                raise StopsqlError(joined(" ", ["nothing to load.", *skip_notes(notes.skipped)]))
            settings = prepare(db, asked, replace)
            first_doc_id = next_doc_id(db)
            earlier = shares(db) if first_doc_id > 1 else {}
            if known is not None:
                settings = languages.adopt(db, settings, known)
            ledger = Ledger(db, path, options)
            plan = ledger.plan(sources, Tokenizer(settings).rules)

            damage = Damage()
            texts = damage.watching(whole_texts(plan.to_read, options, notes.skip))
            if known is None and first_doc_id == 1 and (first := next(texts, None)) is not None:
                settings = languages.adopt(db, settings, languages.guess(db, settings, first))
                texts = chain([first], texts)
            tokenizer = Tokenizer(settings)
            if plan.to_read:
                add_documents(db, plan.to_read, texts, options, tokenizer)
            if plan.places:
                ledger.record(plan, tokenizer.rules)
                _settle(db, plan.stale)
            if plan.places or known is not None:
                derived.store(db)
            languages.confirm(db, settings, is_last_attempt=known is not None)
            summary = summarise(db, plan, first_doc_id, notes.skipped, earlier)
            summary.warnings.extend(damage.notes())
            return summary

    with ExitStack() as cleanup:
        found = list(find(given, finder, cleanup))
        return languages.until_rules_fit(attempt).announced()


def whole_texts(sources: Mapping[int, Source], options: ReadOptions, skip: Skip) -> Iterator[pl.DataFrame]:
    return (stripped(batch, options.strip) for batch in checked(batches(sources, options, skip), sources, options))


def add_documents(
    db: store.Database,
    sources: Mapping[int, Source],
    texts: Iterable[pl.DataFrame],
    options: ReadOptions,
    tokenizer: Tokenizer,
) -> None:
    writer = Writer(db, tokenizer, options.budget, partial(origin, sources=sources))
    documents = map(hashed, split(texts, options, tokenizer))
    # polars' default engine streams, which costs more than it saves on one series at a time.
    with (
        pl.Config(engine_affinity="in-memory"),
        progress_line({number: source.size for number, source in sources.items()}) as advance,
    ):
        for written in writer.write(map(Repeats(), documents) if options.dedupe else documents):
            advance(written["source_id"][-1], len(written))
    add_empty(db, options.keep_column)


def _settle(db: store.Database, stale: list[int]) -> None:
    """Stale documents go last, since a duplicate that was dropped for one of them takes its words from it."""
    stale_sources = pl.DataFrame({"source_id": stale}, {"source_id": pl.UInt32})
    needless, needed = misplaced_copies(db, stale_sources)
    if len(needed):
        db.run_step("restore", needed=needed)
    if stale or len(needless):
        db.run_step("forget", stale_sources=stale_sources, needless=needless)

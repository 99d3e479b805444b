"""A load: one transaction that brings the file up to date with its sources."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.errors import StopsqlError
from stopsql.loading import word_rules
from stopsql.loading.damage import Damage
from stopsql.loading.duplicates import Repeats, hashed
from stopsql.loading.kept_columns import add_empty, with_room_made
from stopsql.loading.ledger import Ledger
from stopsql.loading.own_files import without_our_own
from stopsql.loading.preparing import Mode, prepare
from stopsql.loading.settling import Settled, settle
from stopsql.loading.summary import summarise
from stopsql.loading.writer import Writer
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
from stopsql.text.gaps import Gap
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer


def load(path: Path, given: Sequence[object], options: ReadOptions, asked: Settings, mode: Mode) -> pl.DataFrame:
    """With no source, it only prunes the corpus, or gives it another language or profile."""
    finder = Finder(options.input_format, ignored={os.path.realpath(path) + end for end in ("", ".wal", ".tmp")})
    with ExitStack() as cleanup:
        found = list(find(given, finder, cleanup))
        with store.writing(path, options.budget) as db:
            sources = without_our_own(db, found, finder.skip)
            if not sources and (db.is_empty() or mode.replace or not (mode.prune or asked.lang or asked.profile)):
                raise StopsqlError(joined(" ", ["nothing to load.", *skip_notes(finder.skipped)]))
            settings = prepare(db, asked, mode.replace, has_sources=bool(sources))
            first_doc_id, earlier = int(db.settings().get("stopsql_last_doc_id", 0)) + 1, Settings.stored(db.settings())
            ledger = Ledger(db, path, options)
            changes = ledger.changes(sources, mode.update)
            if mode.prune:
                ledger.prune(changes)

            damage = Damage()
            texts = damage.watching(whole_texts(changes.to_read, options, finder.skip))
            if first_doc_id == 1 and (first := next(texts, None)) is not None:
                settings, texts = word_rules.guessed(db, settings, first), chain([first], texts)
            has_new_rules = word_rules.adopt(db, settings, options.budget)
            if changes.to_read:
                add_documents(db, changes.to_read, texts, options, settings, first_doc_id)

            settled = Settled()
            if changes.places or changes.successors:
                ledger.record(changes)
                settled = settle(db, changes, options, first_doc_id, mode.update)
            if (settings.lang, settings.profile) != (earlier.lang, earlier.profile):
                derived.drop(db)  # so that every document is named afresh
            if changes.places or changes.successors or has_new_rules or settings != earlier:
                word_rules.derive(db, derived.store, options.budget)
            summary = summarise(db, changes, settled, mode, finder.skipped, earlier.languages)
            summary.warnings.extend(damage.notes())
    return summary.announced()


def whole_texts(sources: Mapping[int, Source], options: ReadOptions, skip: Skip) -> Iterator[pl.DataFrame]:
    return (stripped(batch, options.strip) for batch in checked(batches(sources, options, skip), sources, options))


def add_documents(
    db: store.Database,
    sources: Mapping[int, Source],
    texts: Iterable[pl.DataFrame],
    options: ReadOptions,
    settings: Settings,
    first_doc_id: int = 1,
) -> None:
    # --split counts words by no language's rules, so that its parts outlast a change of language.
    documents = map(hashed, split(texts, options, Tokenizer(Settings(None, settings.script, settings.pretokenized))))
    documents = map(Repeats(), documents) if options.dedupe else documents
    writer = Writer(db, Tokenizer(settings), options.budget, partial(origin, sources=sources))
    # polars' default engine streams, which costs more than it saves on one series at a time.
    with (
        pl.Config(engine_affinity="in-memory"),
        progress_line({number: source.size for number, source in sources.items()}) as advance,
    ):
        for written in writer.write(_numbered(documents, first_doc_id)):
            db.insert("documents", with_room_made(db, written.drop("row", "continues")))
            advance(written["source_id"][-1], len(written))
    add_empty(db, options.keep_column)


def _numbered(batches: Iterable[pl.DataFrame], doc_id: int) -> Iterator[pl.DataFrame]:
    """A list of tokens is also marked as one."""
    for batch in batches:
        text = pl.col("text") if batch["text"].dtype == pl.String else pl.concat_list(pl.lit(Gap.TOKENS.token), "text")
        yield batch.with_columns(doc_id=pl.int_range(doc_id, doc_id + len(batch)), text=text)
        doc_id += len(batch)

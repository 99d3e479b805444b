"""Remembers what was loaded, so that a file is never counted twice and never left stale."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from os.path import basename
from pathlib import Path
from typing import NamedTuple

import polars as pl

from stopsql.reading.batches import without_surrogates
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.sources import Source
from stopsql.reading.streams import fingerprint
from stopsql.store import Database


class Entry(NamedTuple):
    source_id: int
    path: str | None
    fingerprint: str | None
    options: str
    place: int
    is_deduped: bool
    word_rules: str | None


TYPES = dict(
    zip(Entry._fields, [pl.UInt32, pl.String, pl.String, pl.String, pl.Int64, pl.Boolean, pl.String], strict=True)
)


@dataclass
class Plan:
    to_read: dict[int, Source] = field(default_factory=dict)
    places: dict[int, int] = field(default_factory=dict)  # of the sources that are new, or have a new one
    stale: list[int] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    namesakes: list[tuple[str, str]] = field(default_factory=list)  # a new file, and a gone one of the same name


class Ledger:
    def __init__(self, db: Database, database: Path, options: ReadOptions) -> None:
        self._db = db
        self._options, self._is_deduped = options.signature(), options.dedupe
        # Paths are relative to the database, so that a project's folder can be moved or shared.
        self._home = os.path.dirname(os.path.realpath(database))
        self._folders: dict[str, str] = {}
        self._entries = [Entry(*row) for row in db.rows(f"select {', '.join(TYPES)} from sources order by place")]

    def plan(self, sources: Sequence[Source], word_rules: str) -> Plan:
        by_path = {entry.path: entry for entry in self._entries if entry.path}
        known = [by_path.pop(self._key(source) or "", None) for source in sources]
        # A file that has left its path may turn up under another; piped text never had one.
        homeless = defaultdict(list)
        for entry in [*by_path.values(), *(entry for entry in self._entries if not entry.path)]:
            if entry.fingerprint and not (entry.path and os.path.isfile(self._absolute(entry.path))):
                homeless[entry.fingerprint, entry.path is None].append(entry)

        plan, named = Plan(), {}  # the sources' places, by id
        new_ids = count(max((entry.source_id for entry in self._entries), default=0) + 1)
        new_places = count(max((entry.place for entry in self._entries), default=0) + 1)
        new_files = {}
        for source, own in zip(sources, known, strict=True):
            earlier = [own] if own else []
            if homeless and isinstance(source, File) and not (own and own.fingerprint == fingerprint(source)):
                earlier += [twins.pop()] if (twins := homeless[fingerprint(source), source.is_stdin]) else []
            if earlier and earlier[0] == self._entry(earlier[0].source_id, source, earlier[0].place, word_rules):
                plan.unchanged.append(source.shown)
                named[earlier[0].source_id] = earlier[0].place
                continue
            plan.to_read[source_id := next(new_ids)] = source
            named[source_id] = earlier[0].place if earlier else next(new_places)
            plan.stale += [entry.source_id for entry in earlier]
            if earlier:
                plan.changed.append(source.shown)
            elif isinstance(source, File):
                new_files[basename(source.path)] = source.shown
        # They share their places out in the order in which they were named, as a first load would have them.
        plan.places = {
            source_id: place
            for source_id, place in zip(named, sorted(named.values()), strict=True)
            if source_id in plan.to_read or place != named[source_id]
        }
        plan.gone = sorted(entry.path for entries in homeless.values() for entry in entries if entry.path)
        plan.namesakes = [(new_files[name], path) for path in plan.gone if (name := basename(path)) in new_files]
        return plan

    def record(self, plan: Plan, word_rules: str) -> None:
        """Once the sources are read, since reading a file gives its fingerprint for nothing."""
        places = pl.DataFrame({"source_id": list(plan.places), "place": list(plan.places.values())})
        self._db.execute(
            "update sources set place = places.place from places where sources.source_id = places.source_id",
            places=places,
        )
        rows = [self._entry(number, source, plan.places[number], word_rules) for number, source in plan.to_read.items()]
        names = pl.Series([without_surrogates(source.name) for source in plan.to_read.values()], dtype=pl.String)
        self._db.insert("sources", pl.DataFrame(rows, TYPES, orient="row").with_columns(name=names))

    def _entry(self, source_id: int, source: Source, place: int, word_rules: str) -> Entry:
        content = fingerprint(source) if isinstance(source, File) else None
        return Entry(source_id, self._key(source), content, self._options, place, self._is_deduped, word_rules)

    def _key(self, source: Source) -> str | None:
        if not isinstance(source, File) or source.is_stdin:
            return None
        if "://" in source.path:
            return source.path
        folder, _, name = source.path.rpartition(os.sep)
        if folder not in self._folders:
            same_drive = os.path.splitdrive(folder)[0] == os.path.splitdrive(self._home)[0]
            relative = os.path.relpath(folder or os.sep, self._home) if same_drive else folder
            self._folders[folder] = "" if relative == "." else relative.replace(os.sep, "/") + "/"
        return str(without_surrogates(self._folders[folder] + name))

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._home, path))

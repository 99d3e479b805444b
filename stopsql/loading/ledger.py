"""Remembers what was loaded, so that a file is never counted twice and never left stale."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import polars as pl

from stopsql.reading.batches import without_surrogates
from stopsql.reading.files import File
from stopsql.reading.sources import Source
from stopsql.reading.streams import fingerprint
from stopsql.store import Database


class Entry(NamedTuple):
    source_id: int
    path: str | None
    fingerprint: str | None
    options: str
    dropped_duplicates: int


@dataclass
class Plan:
    to_read: dict[int, Source] = field(default_factory=dict)
    stale: list[int] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)  # from a folder that was named again


class Ledger:
    def __init__(self, db: Database, database: Path) -> None:
        self._db = db
        # Paths are relative to the database, so that a project's folder can be moved or shared.
        self._home = os.path.dirname(os.path.realpath(database))
        self._folders: dict[str, str] = {}
        self._entries = [Entry(*row) for row in db.run("select * from sources order by source_id")]

    def paths(self) -> list[str]:
        return [self._absolute(entry.path) for entry in self._entries if entry.path]

    def plan(self, sources: Iterable[Source], options: str, folders: Iterable[str]) -> Plan:
        by_path = {entry.path: entry for entry in self._entries if entry.path}
        named = [(source, by_path.pop(self._key(source) or "", None)) for source in sources]
        # A file that has left its path may turn up under another; piped text never had one.
        homeless = defaultdict(list)
        for entry in [*by_path.values(), *(entry for entry in self._entries if not entry.path)]:
            if entry.fingerprint and not (entry.path and os.path.exists(self._absolute(entry.path))):
                homeless[entry.fingerprint, entry.path is None].append(entry)

        pairs = []
        for source, known in named:
            if not known and homeless and isinstance(source, File):
                twins = homeless[fingerprint(source), source.is_stdin]
                known = twins.pop() if twins else None
            pairs.append((source, known, known is not None and self._is_current(known, source, options)))

        plan = Plan()
        anything_changed = any(known and not is_current for _, known, is_current in pairs)
        next_id = max((entry.source_id for entry in self._entries), default=0) + 1
        for source, known, is_current in pairs:
            # The copy that made a duplicate needless may be in a file that has changed.
            if known and is_current and not (known.dropped_duplicates and anything_changed):
                plan.unchanged.append(source.shown)
                continue
            plan.to_read[next_id + len(plan.to_read)] = source
            if known:
                plan.stale.append(known.source_id)
                plan.changed.append(source.shown)
        inside = tuple(folder + os.sep for folder in folders)
        left = [entry.path for entries in homeless.values() for entry in entries if entry.path]
        plan.gone = [path for path in left if self._absolute(path).startswith(inside)]
        return plan

    def record(self, sources: Mapping[int, Source], options: str, dropped: Mapping[int, int]) -> None:
        rows = [
            (number, self._key(source), _fingerprint(source), options, dropped.get(number, 0))
            for number, source in sources.items()
        ]
        types = [pl.UInt32, pl.String, pl.String, pl.String, pl.Int64]
        self._db.insert("sources", pl.DataFrame(rows, dict(zip(Entry._fields, types, strict=True)), orient="row"))

    def _is_current(self, entry: Entry, source: Source, options: str) -> bool:
        return (entry.path, entry.fingerprint, entry.options) == (
            self._key(source),
            _fingerprint(source),
            options,
        )

    def _key(self, source: Source) -> str | None:
        if not isinstance(source, File) or source.is_stdin:
            return None
        folder, _, name = source.path.rpartition(os.sep)
        if folder not in self._folders:
            same_drive = os.path.splitdrive(folder)[0] == os.path.splitdrive(self._home)[0]
            relative = os.path.relpath(folder or os.sep, self._home) if same_drive else folder
            self._folders[folder] = "" if relative == "." else relative.replace(os.sep, "/") + "/"
        return str(without_surrogates(self._folders[folder] + name))

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._home, path))


def _fingerprint(source: Source) -> str | None:
    return fingerprint(source) if isinstance(source, File) else None

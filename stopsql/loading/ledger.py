"""Remembers what was loaded, so that a file is never counted twice and never left stale."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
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
from stopsql.text.tokenizer import RULES_VERSION


class Entry(NamedTuple):
    source_id: int
    path: str | None
    fingerprint: str | None
    options: str
    place: int
    is_deduped: bool
    word_rules: str | None  # the release's: a file that another cut is read again when it is named


TYPES = dict(
    zip(Entry._fields, [pl.UInt32, pl.String, pl.String, pl.String, pl.Int64, pl.Boolean, pl.String], strict=True)
)


@dataclass
class Changes:
    first_source_id: int  # of those that are read now
    to_read: dict[int, Source] = field(default_factory=dict)
    places: dict[int, int] = field(default_factory=dict)  # of the sources that are new, or have a new one
    successors: dict[int, int | None] = field(default_factory=dict)  # of those that are read again; None if pruned
    unchanged: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    gone: list[Entry] = field(default_factory=list)
    namesakes: list[tuple[str, str]] = field(default_factory=list)  # a new file, and a gone one of the same name


class Ledger:
    def __init__(self, db: Database, database: Path, options: ReadOptions) -> None:
        self._db = db
        self._options, self._is_deduped = options.signature(), options.dedupe
        # Paths are relative to the database, so that a project's folder can be moved or shared.
        self._home = os.path.dirname(os.path.realpath(database))
        self._folders: dict[str, str] = {}
        self._entries = [Entry(*row) for row in db.rows(f"select {', '.join(TYPES)} from sources order by place")]

    def changes(self, sources: Sequence[Source], update: bool = False) -> Changes:
        by_path = {entry.path: entry for entry in self._entries if entry.path}
        known = [by_path.pop(self._key(source) or "", None) for source in sources]
        # A file that has left its path may turn up under another; piped text never had one.
        homeless = defaultdict(list)
        for entry in [*by_path.values(), *(entry for entry in self._entries if not (entry.path or update))]:
            if entry.fingerprint and not (entry.path and os.path.isfile(self._absolute(entry.path))):
                homeless[entry.fingerprint, entry.path is None].append(entry)

        changes = Changes(max((entry.source_id for entry in self._entries), default=0) + 1)
        new_ids = count(changes.first_source_id)
        new_places = count(max((entry.place for entry in self._entries), default=0) + 1)
        places, new_files = {}, {}
        for source, own in zip(sources, known, strict=True):
            earlier = [own] if own else []
            if homeless and isinstance(source, File) and not (own and own.fingerprint == fingerprint(source)):
                earlier += [twins.pop()] if (twins := homeless[fingerprint(source), source.is_stdin]) else []
            if earlier and earlier[0] == self._entry(earlier[0].source_id, source, earlier[0].place):
                changes.unchanged.append(source.shown)
                places[earlier[0].source_id] = earlier[0].place
                continue
            changes.to_read[source_id := next(new_ids)] = source
            places[source_id] = earlier[0].place if earlier else next(new_places)
            changes.successors |= {entry.source_id: source_id for entry in earlier}
            if earlier:
                changes.changed.append(source.shown)
            elif isinstance(source, File):
                new_files[basename(source.path)] = source.shown
        # The sources of this load end up in the order in which they were named, as after a first load.
        changes.places = {
            source_id: place
            for source_id, place in zip(places, sorted(places.values()), strict=True)
            if source_id in changes.to_read or place != places[source_id]
        }
        changes.gone = sorted((entry for entries in homeless.values() for entry in entries if entry.path), key=_path)
        gone = map(_path, changes.gone)
        changes.namesakes = [(new_files[name], path) for path in gone if (name := basename(path)) in new_files]
        return changes

    def prune(self, changes: Changes) -> None:
        """A folder that is missing or empty may be a disk that is not mounted, so the files that it had stay."""
        names = dict(self._db.rows("select source_id, name from sources"))

        def named_folder(entry: Entry) -> str:
            depth = (names[entry.source_id] or "").count("/")
            return self._absolute(os.path.join(_path(entry), *[os.pardir] * (depth + 1)))

        is_there = cache(lambda folder: os.path.isdir(folder) and bool(os.listdir(folder)))
        changes.successors |= {entry.source_id: None for entry in changes.gone if is_there(named_folder(entry))}
        changes.gone = [entry for entry in changes.gone if entry.source_id not in changes.successors]
        changes.namesakes = [pair for pair in changes.namesakes if pair[1] in map(_path, changes.gone)]

    def record(self, changes: Changes) -> None:
        """Once the sources are read, since reading a file gives its fingerprint for nothing."""
        rows = [self._entry(number, source, changes.places[number]) for number, source in changes.to_read.items()]
        names = pl.Series([without_surrogates(source.name) for source in changes.to_read.values()], dtype=pl.String)
        self._db.insert("sources", pl.DataFrame(rows, TYPES, orient="row").with_columns(name=names))
        if moved := {number: place for number, place in changes.places.items() if number not in changes.to_read}:
            new = pl.DataFrame({"id": list(moved), "place": list(moved.values())})
            self._db.execute("update sources set place = new.place from new where source_id = new.id", new=new)

    def _entry(self, source_id: int, source: Source, place: int) -> Entry:
        content = fingerprint(source) if isinstance(source, File) else None
        return Entry(source_id, self._key(source), content, self._options, place, self._is_deduped, str(RULES_VERSION))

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


def _path(entry: Entry) -> str:
    return entry.path or ""

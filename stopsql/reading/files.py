"""Finds the files behind the paths, folders and globs that the user names."""

import glob
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from stopsql.errors import StopsqlError, require_choice
from stopsql.messages import option
from stopsql.notes import Reason
from stopsql.reading.kinds import ARCHIVES, FORMATS, format_of, kind_of, unread

HEAD = 20_000  # bytes
SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
VERSIONED_TABLES = {
    "a Delta Lake": ("_delta_log/*", "scan_delta"),
    "an Iceberg": ("metadata/*.metadata.json", "scan_iceberg"),
}
# What Spark, Parquet and Hugging Face keep beside a data set.
BOOKKEEPING = re.compile(
    r"_(?:success|(?:common_)?metadata|(?:committed|started)_\w+)|dataset_(?:dict|infos?)\.json|cache-\w+\.arrow"
)
# A data set's card, and the state of a saved one, have ordinary names.
BOOKKEEPING_IF = {
    "readme.md": re.compile(rb"(?ms)---\r?\n(?:(?!^---).)*^(?:dataset_info|configs|task_categories):"),
    "state.json": re.compile(rb'\{\s*"_data_files"'),
}


def is_system_file(name: str, head: Callable[[], bytes]) -> bool:
    lower = name.lower()
    if name.startswith((".", "~$")) or lower in SYSTEM_FILES or BOOKKEEPING.fullmatch(lower):
        return True
    return lower in BOOKKEEPING_IF and bool(BOOKKEEPING_IF[lower].match(head()))


@dataclass(slots=True)
class File:
    """Paths are strings here: pathlib would cost more than reading a small file does."""

    path: str  # absolute, with links resolved
    shown: str  # as the user would write it
    name: str  # within the folder that was named
    size: int
    format: str
    compression: str | None = None
    is_stdin: bool = False
    fingerprint: str | None = None
    is_named: bool = True  # and not found in a folder or by a glob
    member: Callable[[], IO[bytes]] | None = None  # opens it, if it is in the archive at `path`

    @property
    def folder(self) -> str:
        return os.path.basename(os.path.dirname(os.path.abspath(self.shown)))


@dataclass
class Finder:
    input_format: str | None = None
    ignored: set[str] = field(default_factory=set)
    skipped: dict[Reason, list[str]] = field(default_factory=dict)  # by reason
    folders: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        require_choice(option("input_format"), self.input_format or "txt", [*FORMATS, *ARCHIVES])

    def find(self, source: str) -> Iterator[File]:
        """A name that exists is never taken for a glob."""
        source = os.path.expanduser(source)
        if os.path.isdir(source):
            self.folders.append(os.path.realpath(source))
            yield from self._walk(source, os.path.realpath(source), "")
        elif os.path.exists(source):
            path = os.path.realpath(source)
            if file := self._file(path, source, os.path.basename(source), os.path.getsize(source)):
                yield file
            elif path not in self.ignored:
                raise StopsqlError(t"{source}: {unread(source)}")
        elif matches := sorted(glob.glob(source, recursive=True)):
            root = os.path.commonpath([os.path.dirname(match.rstrip(os.sep)) for match in matches]) or "."
            _refuse_versioned_table(root)
            for match in matches:
                yield from self._entry(Path(match), match, os.path.realpath(match), os.path.relpath(match, root))
        else:
            raise StopsqlError(f"{source}: no such file or folder")

    def skip(self, reason: Reason, what: str) -> None:
        self.skipped.setdefault(reason, []).append(what)

    def _walk(self, shown: str, path: str, prefix: str) -> Iterator[File]:
        if path in self.ignored:
            return
        _refuse_versioned_table(shown)
        self.ignored.add(path)  # a link may lead back here
        for entry in sorted(os.scandir(shown), key=lambda entry: entry.name):
            real = os.path.realpath(entry) if entry.is_symlink() else path + os.sep + entry.name
            yield from self._entry(entry, entry.path, real, prefix + entry.name)

    def _entry(self, entry: os.DirEntry[str] | Path, shown: str, path: str, name: str) -> Iterator[File]:
        if is_system_file(entry.name, partial(_head, entry)):
            self.skip("hidden or system files", name)
        elif entry.is_dir():
            yield from self._walk(shown, path, name + "/")
        elif not entry.is_file():
            self.skip("not ordinary files", name)
        elif format_of(name, self.input_format) == "database" and path not in self.ignored:
            self.skip("databases, which are read only when they are named", name)
        elif file := self._file(path, shown, name, entry.stat().st_size):
            file.is_named = False
            yield file
        elif path not in self.ignored:
            self.skip(unread(name), name)

    def _file(self, path: str, shown: str, name: str, size: int) -> File | None:
        format, compression = format_of(name, self.input_format), kind_of(name)[1]
        if path in self.ignored or not format:
            return None
        self.ignored.add(path)  # named twice, read once
        # A database's bytes say nothing of its log, and to open it would drop a caller's lock. So it is always new.
        fingerprint = os.urandom(16).hex() if format == "database" else None
        return File(path, shown, name, size, format, compression, fingerprint=fingerprint)


def _refuse_versioned_table(folder: str) -> None:
    """Its files hold deleted and outdated rows too, and only its log says which."""
    for kind, (log, reader) in VERSIONED_TABLES.items():
        if os.path.isdir(os.path.join(folder, log.partition("/")[0])) and glob.glob(log, root_dir=folder):
            raise StopsqlError(
                f"{folder}: is {kind} table, whose files hold deleted rows too; "
                f"in Python, load polars.{reader}(...), or save that as Parquet"
            )


def _head(entry: os.DirEntry[str] | Path) -> bytes:
    if not entry.is_file():
        return b""
    with open(entry, "rb") as file:
        return file.read(HEAD)

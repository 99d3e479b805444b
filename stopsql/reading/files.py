"""Finds the files behind the paths, folders and globs that the user names."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from stopsql.errors import StopsqlError, require_choice

FORMATS = {
    "txt": ["", "txt", "text"],
    "md": ["md", "markdown"],
    "html": ["html", "htm", "xhtml"],
    "csv": ["csv"],
    "tsv": ["tsv", "tab"],
    "json": ["json"],
    "jsonl": ["jsonl", "ndjson"],
    "parquet": ["parquet", "pq"],
    "xlsx": ["xlsx", "xlsm"],
}
FORMAT_OF_EXTENSION = {extension: name for name, extensions in FORMATS.items() for extension in extensions}
COMPRESSIONS = {"gz": "gzip", "gzip": "gzip", "zst": "zstd", "zstd": "zstd"}
SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "_success"}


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

    @property
    def folder(self) -> str:
        return os.path.basename(os.path.dirname(os.path.abspath(self.shown)))


@dataclass
class Finder:
    input_format: str | None = None
    ignored: set[str] = field(default_factory=set)
    skipped: dict[str, list[str]] = field(default_factory=dict)  # by reason
    folders: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        require_choice("--as", self.input_format or "txt", FORMATS)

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
                raise StopsqlError(f"{source}: not a kind that stopsql reads; say which with --as {'|'.join(FORMATS)}")
        elif matches := sorted(glob.glob(source, recursive=True)):
            root = os.path.commonpath([os.path.dirname(match.rstrip(os.sep)) for match in matches]) or "."
            for match in matches:
                yield from self._entry(Path(match), match, os.path.realpath(match), os.path.relpath(match, root))
        else:
            raise StopsqlError(f"{source}: no such file or folder")

    def skip(self, reason: str, what: str) -> None:
        self.skipped.setdefault(reason, []).append(what)

    def _walk(self, shown: str, path: str, prefix: str) -> Iterator[File]:
        if path in self.ignored:
            return
        self.ignored.add(path)  # a link may lead back here
        for entry in sorted(os.scandir(shown), key=lambda entry: entry.name):
            real = os.path.realpath(entry) if entry.is_symlink() else path + os.sep + entry.name
            yield from self._entry(entry, entry.path, real, prefix + entry.name)

    def _entry(self, entry: os.DirEntry[str] | Path, shown: str, path: str, name: str) -> Iterator[File]:
        if entry.name.startswith((".", "~$")) or entry.name.lower() in SYSTEM_FILES:
            self.skip("hidden or system files", name)
        elif entry.is_dir():
            yield from self._walk(shown, path, name + "/")
        elif not entry.is_file():
            self.skip("not ordinary files", name)
        elif file := self._file(path, shown, name, entry.stat().st_size):
            file.is_named = False
            yield file
        elif path not in self.ignored:
            self.skip("not a kind that stopsql reads", name)

    def _file(self, path: str, shown: str, name: str, size: int) -> File | None:
        format, compression = kind_of(name)
        format = self.input_format or format
        if path in self.ignored or not format:
            return None
        self.ignored.add(path)  # named twice, read once
        return File(path, shown, name, size, format, compression)


def kind_of(name: str) -> tuple[str | None, str | None]:
    """The format and the compression that a file's name promises."""
    extensions = name.rpartition("/")[2].lower().split(".")[1:]
    compression = COMPRESSIONS[extensions.pop()] if extensions and extensions[-1] in COMPRESSIONS else None
    return FORMAT_OF_EXTENSION.get(extensions[-1] if extensions else ""), compression

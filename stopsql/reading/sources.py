"""Everything that the user names, as one kind of thing that yields documents."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice, repeat
from pkgutil import resolve_name
from typing import Any

import polars as pl

from stopsql.errors import UsageError
from stopsql.messages import option
from stopsql.reading import frames
from stopsql.reading.files import File, Finder
from stopsql.reading.kinds import ARCHIVES, FORMATS
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Documents, Record, Skip, are_sentences
from stopsql.reading.streams import is_pipe, single_file


@dataclass(slots=True)
class PythonObject:
    value: Any
    name: str
    shown: str
    size: int = 0


Source = File | PythonObject


def find(given: Iterable[object], finder: Finder, cleanup: ExitStack) -> Iterator[Source]:
    """A string is a path, `-` is standard input, and anything else holds the texts themselves."""
    for source in given:
        if isinstance(source, str | os.PathLike):
            path = os.fspath(source)
            if is_pipe(path):
                yield single_file(path, cleanup, finder.input_format)
            else:
                yield from finder.find(path)
        else:
            yield PythonObject(source, type(source).__name__, f"the {type(source).__name__}")


def read(source: Source, options: ReadOptions, skip: Skip) -> Iterator[tuple[Source, Record | pl.DataFrame]]:
    """Each document or frame, beside where it is from: the source itself, or a file within it."""
    if options.sql and not (isinstance(source, File) and source.format == "database"):
        raise UsageError(t"{option('sql')} is for DuckDB and SQLite files, and {source.shown} is neither")
    if isinstance(source, File) and source.format in ARCHIVES:
        from stopsql.reading import archives

        return archives.read(source, options, skip, partial(_documents, options=options, skip=skip))
    return zip(repeat(source), _documents(source, options, skip))


def _documents(source: Source, options: ReadOptions, skip: Skip) -> Documents:
    if isinstance(source, File):
        return _with_sentences_joined(_reader(source.format)(source, options, skip))
    return _with_sentences_joined(frames.read_object(source.value, options, source.shown))


@cache
def _reader(format: str) -> Callable[[File, ReadOptions, Skip], Documents]:
    return resolve_name(f"stopsql.reading.{FORMATS[format][0]}")  # type: ignore[no-any-return]


def _with_sentences_joined(documents: Documents) -> Documents:
    """A column of lists holds tokens or sentences. Its first rows tell which."""
    for item in documents:
        if isinstance(item, Record) and isinstance(item.text, list):
            head: list[Any] = [item, *islice(documents, 200)]
            lists = [record.text for record in head if isinstance(record.text, list)]
            rest: Iterator[Any] = chain(head, documents)
            yield from map(_joined, rest) if are_sentences(chain.from_iterable(lists)) else rest
        else:
            yield item


def _joined(record: Record) -> Record:
    return record._replace(text="\n".join(record.text)) if isinstance(record.text, list) else record

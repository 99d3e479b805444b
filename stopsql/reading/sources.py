"""Everything that the user names, as one kind of thing that yields documents."""

import marshal
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice, starmap
from typing import IO, Any

from stopsql.reading import delimited, excel, frames, jsons, prose
from stopsql.reading.files import File, Finder
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Documents, Record, Skip
from stopsql.reading.streams import is_pipe, single_file

READERS = {
    "txt": prose.read_text,
    "md": prose.read_markdown,
    "html": prose.read_html,
    "csv": delimited.read,
    "tsv": delimited.read,
    "json": jsons.read,
    "jsonl": jsons.read_lines,
    "parquet": frames.read_parquet,
    "xlsx": excel.read,
}


@dataclass(slots=True)
class PythonObject:
    value: Any
    name: str
    shown: str
    size: int = 0
    copy: IO[bytes] | None = None  # of what an iterator gave, since a load may have to read it twice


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
            copy = cleanup.enter_context(tempfile.TemporaryFile()) if isinstance(source, Iterator) else None  # noqa: SIM115
            yield PythonObject(source, type(source).__name__, f"the {type(source).__name__}", copy=copy)


def read(source: Source, options: ReadOptions, skip: Skip) -> Documents:
    if isinstance(source, File):
        return READERS[source.format](source, options, skip)
    documents = frames.read_object(source.value, options, source.shown)
    return _copied(documents, source.copy) if source.copy else documents


def _copied(documents: Documents, copy: IO[bytes]) -> Documents:
    """Those that were copied before, and then any others."""
    end = copy.seek(0, os.SEEK_END)
    copy.seek(0)
    while copy.tell() < end:
        yield from starmap(Record, marshal.load(copy))
    while some := list(islice(documents, 16)):
        marshal.dump(list(map(tuple, some)), copy)
        yield from some

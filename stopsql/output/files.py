"""Writes a file whole or not at all, and never over the database, a source or a reader's work."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from stopsql import store
from stopsql.errors import UsageError
from stopsql.messages import option


def refuse_overwrite(outputs: Iterable[Path], database: Path, inputs: Iterable[object] = ()) -> None:
    outputs = list(outputs)
    if any(path.resolve() == database.resolve().with_name(database.name + ".wal") for path in outputs):
        raise UsageError(t"that file is the database's log; choose another name for {option('output')}")
    existing = {_identity(path): path for path in outputs if path.exists()}
    if not existing:
        return
    for path in existing.values():
        if path.is_file() and store.is_duckdb(path):
            raise UsageError(t"{path} is a database; choose another name for {option('output')}")
    sources = [str(path) for path in inputs if isinstance(path, str | Path)]
    with store.reading(database, only_facts=True) if database.exists() else store.empty() as db:
        stored = db.rows("select path from sources where path is not null")
        sources += [os.path.join(database.resolve().parent, path) for (path,) in stored]
        for source in filter(os.path.exists, sources):
            if output := existing.get(_identity(source)):
                raise UsageError(t"{output} is a source; choose another name for {option('output')}")
        for path in existing.values():
            if path.suffix.lower() in (".xlsx", ".csv", ".tsv") and path.is_file():
                from stopsql.lists.answers import refuse_losing

                refuse_losing(db, path, only_our_sheets=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes `path`'s place only if all goes well."""
    if path.is_dir():
        raise UsageError(t"{path} is a folder; give {option('output')} a file name")
    if path.exists() and not path.is_file():  # a pipe or a device
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield partial
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(text: str, path: Path) -> None:
    with replacing(path) as partial:
        partial.write_bytes(text.encode())


def _identity(path: str | Path) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_dev, status.st_ino

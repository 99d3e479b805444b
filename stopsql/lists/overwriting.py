"""No output takes the place of the database, a source, or a sheet that holds a reader's work."""

import os
from collections.abc import Iterable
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


def _identity(path: str | Path) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_dev, status.st_ino

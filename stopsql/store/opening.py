"""Opens the DuckDB file: read-only for questions, in one transaction for changes."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from stopsql import interruptions
from stopsql.budget import Budget, threads
from stopsql.errors import StopsqlError, first_line
from stopsql.interruptions import raise_if_interruption
from stopsql.messages import DATABASE, RAISE_MEMORY, command
from stopsql.store import derived, facts, layouts
from stopsql.store.database import Database
from stopsql.store.steps import literal
from stopsql.store.turns import turn

# A row of `passages` holds a thousand words. A row group stays in memory until it is full, and DuckDB sets as many
# threads to read a table as it expects row groups.
ROW_GROUPS = "row_group_size 8192"
NO_DATABASE = "not a valid DuckDB database file"
WRITE_OPTIONS = "storage_version 'v1.4.0'"


def is_duckdb(path: Path) -> bool:
    """Only DuckDB may open it. To close a descriptor of our own would drop the lock of a connection in this process."""
    with in_memory(Budget()) as db:
        try:
            db.execute(f"attach {literal(str(path.absolute()))} as unknown (type duckdb, read_only)")
        except duckdb.Error as error:
            return NO_DATABASE not in str(error)
    return True


@contextmanager
def in_memory(budget: Budget, spill: Path | None = None) -> Iterator[Database]:
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "allow_persistent_secrets": False,
        "python_enable_replacements": False,
        # DuckDB takes an unnested list for one row, and would build its hash tables on millions of tokens.
        # Our SQL joins in the right order, with the large side on the left.
        "disabled_optimizers": "join_order,build_side_probe_side",
        "memory_limit": f"{budget.database}B",
        "threads": budget.workers if spill else threads(),
        "temp_directory": str(spill or Path(tempfile.gettempdir(), f"stopsql-{os.urandom(8).hex()}")),
    }
    with duckdb.connect(config=config) as connection:
        connection.execute("set enable_progress_bar = false")
        yield Database(connection)


@contextmanager
def empty(settings: Mapping[str, str] | None = None) -> Iterator[Database]:
    """A corpus in memory, with no documents yet."""
    with in_memory(Budget()) as db:
        facts.create(db, layouts.WHOLE, settings or {})
        yield db


@contextmanager
def reading(path: Path, only_facts: bool = False) -> Iterator[Database]:
    """The file as today's stopsql would have written it. What it lacks for that is made in memory."""
    load = command("load", in_shell="`stopsql {}`")
    missing = StopsqlError(t"{path} holds no corpus yet; run {load} first, or name a file with {DATABASE}")
    if not path.exists():
        raise missing
    with turn(path, writes=False), _attached(path, "read_only", Budget(4 * Budget().total)) as db:
        if not (version := _format_of(db, path)):
            raise missing
        db.layout = layouts.stored(db.settings())
        facts.migrate(db, version, beside=True)
        if not (only_facts or derived.is_current(db)):
            derived.build_beside(db)
            db.has_stored_derived = False
        yield db


@contextmanager
def writing(path: Path, budget: Budget) -> Iterator[Database]:
    """One transaction, which also brings an older file up to date. The file is ours, or holds nothing yet."""
    with turn(path, writes=True), ExitStack() as until_closed:
        if path.is_file() and not path.stat().st_size:
            path.unlink()  # as mktemp leaves it; DuckDB would refuse it
        if is_new := not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        else:
            with _attached(path, "read_only", budget) as db:  # opening to write could change a stranger's file
                _format_of(db, path)
        interruptions.outcome = "Nothing was changed."
        with _attached(path, WRITE_OPTIONS, budget, spill=path.with_name(path.name + ".tmp")) as db:
            try:
                version = _format_of(db, path)
                db.execute("begin")
                if version:
                    db.layout = layouts.stored(db.settings())
                    facts.migrate(db, version, beside=False)
                    if not derived.is_current(db):
                        derived.store(db)
                yield db
                until_closed.enter_context(interruptions.deferred())
                db.execute("commit")
                interruptions.outcome = "The change had been stored already."
            except BaseException:
                if is_new:
                    db.connection.close()
                    path.unlink(missing_ok=True)
                    path.with_name(path.name + ".wal").unlink(missing_ok=True)
                raise


@contextmanager
def _attached(path: Path, options: str, budget: Budget, spill: Path | None = None) -> Iterator[Database]:
    if path.exists() and not path.is_file():
        raise _not_ours(path)
    try:
        with in_memory(budget, spill) as db:
            file = literal(str(path.absolute()))
            db.execute(f"attach {file} as corpus (type duckdb, {ROW_GROUPS}, {options}); use corpus")
            yield db
    except duckdb.Error as error:
        raise_if_interruption(error)
        raise _explained(error, path) from error
    except RuntimeError as error:
        raise_if_interruption(error)
        raise


def _format_of(db: Database, path: Path) -> int:
    """0 for a file that holds nothing yet."""
    try:
        version = int(db.value("select value from settings where name = 'stopsql_format'"))
    except duckdb.CatalogException, duckdb.BinderException, duckdb.ConversionException, IndexError:
        if db.is_empty():
            return 0
        raise _not_ours(path) from None
    if version > facts.FORMAT_VERSION:
        raise StopsqlError(
            f"{path} was written by a newer stopsql (format {version}; this one reads {facts.FORMAT_VERSION}); "
            "upgrade stopsql"
        )
    return version


def _not_ours(path: Path) -> StopsqlError:
    return StopsqlError(t"{path} is not a stopsql database; name another file with {DATABASE}")


def _explained(error: duckdb.Error, path: Path) -> StopsqlError:
    message = first_line(error)
    if NO_DATABASE in message:
        return _not_ours(path)
    if holder := re.search(r"lock is held in (.+?\(PID \d+\))", message):
        return StopsqlError(f"{path} is locked by {holder[1]}; close that process or wait for it")
    if "Unique file handle conflict" in message:
        return StopsqlError(f"{path} is open in this process (PID {os.getpid()}); close that connection")
    if isinstance(error, duckdb.OutOfMemoryException):
        return StopsqlError(t"{path}: out of memory, and nothing was changed; {RAISE_MEMORY}")
    return StopsqlError(f"{', '.join([str(path), *getattr(error, '__notes__', [])])}: {message}")

"""Opens the DuckDB file: read-only for questions, in one transaction for changes."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from stopsql.budget import Budget, threads
from stopsql.errors import StopsqlError, first_line
from stopsql.templates import literal, render

FORMAT_VERSION = 1
SAMPLE = "sample_"
# A row group stays in memory until it is full, and a row of `passages` holds a thousand words.
WRITE_OPTIONS = "storage_version 'v1.4.0', row_group_size 8192"


class _ArrowStream:
    """Shows DuckDB only a frame's Arrow stream; it would ask for pyarrow if it saw the frame."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frame.__arrow_c_stream__(requested_schema)


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def run(self, sql: str, **parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, **parameters: object) -> Any:
        return self.run(sql, **parameters)[0][0]

    def frame(self, sql: str, **parameters: object) -> pl.DataFrame:
        return pl.DataFrame(self.connection.sql(sql, params=parameters or None))

    def keep(self, step: str, name: str | None = None, **context: object) -> None:
        """Hold a step's rows in a temporary table named after its file by default."""
        sql = render(step, prefix=self.prefix(), **context)
        self.run(f"create or replace temp table {name or step.rpartition('/')[2]} as {sql}")

    @contextmanager
    def seeing(self, **frames: pl.DataFrame) -> Iterator[None]:
        """Let SQL read these frames under their keyword names."""
        streams = {name: _ArrowStream(frame) for name, frame in frames.items()}
        for name, stream in streams.items():
            self.connection.register(name, stream)
        yield
        for name, stream in streams.items():
            self.connection.unregister(name)
            del stream.frame  # an open transaction holds on to the wrapper

    def hold(self, **frames: pl.DataFrame) -> None:
        """Copy small frames to temporary tables."""
        for name, frame in frames.items():
            with self.seeing(new_rows=frame):
                self.run(f"create or replace temp table {name} as from new_rows")

    def insert(self, table: str, rows: pl.DataFrame) -> None:
        with self.seeing(new_rows=rows):
            self.run(f"insert into {table} by name from new_rows")

    def relations(self) -> set[str]:
        return {name for (name,) in self.run("select name from (show all tables) where database = current_database()")}

    def step(self, step: str, **context: object) -> pl.DataFrame:
        return self.frame(render(step, prefix=self.prefix(), **context))

    def run_step(self, step: str, **context: object) -> None:
        self.run(render(step, prefix=self.prefix(), **context))

    def prefix(self) -> str:
        """What the names of the per-document relations start with: a Spark load keeps only a sample of them."""
        return SAMPLE if "spark" in self.settings() else ""

    def settings(self) -> dict[str, str]:
        return dict(self.run("select name, value from settings"))


def is_duckdb(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


@contextmanager
def in_memory(budget: Budget, spill: Path | None = None) -> Iterator[Database]:
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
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
def reading(path: Path) -> Iterator[Database]:
    missing = StopsqlError(f"{path} holds no corpus yet; run `stopsql load` first, or name a file with --db")
    if not path.exists():
        raise missing
    with _attached(path, "read_only", Budget(4 * Budget().total)) as db:
        if not _holds_corpus(db, path):
            raise missing
        yield db


@contextmanager
def writing(path: Path, budget: Budget) -> Iterator[Database]:
    """One transaction. The file is ours, or holds nothing yet."""
    if path.is_file() and not path.stat().st_size:
        path.unlink()  # as mktemp leaves it; DuckDB would refuse it
    is_new = not path.exists()
    if is_new:
        path.parent.mkdir(parents=True, exist_ok=True)
    else:
        with _attached(path, "read_only", budget) as db:  # opening to write could change a stranger's file
            _holds_corpus(db, path)
    with _attached(path, WRITE_OPTIONS, budget, spill=path.with_name(path.name + ".tmp")) as db:
        try:
            db.run("begin")
            yield db
            db.run("commit")
        except BaseException:
            if is_new:
                db.connection.close()
                path.unlink(missing_ok=True)
                path.with_name(path.name + ".wal").unlink(missing_ok=True)
            raise


@contextmanager
def _attached(path: Path, options: str, budget: Budget, spill: Path | None = None) -> Iterator[Database]:
    if path.exists() and not (path.is_file() and is_duckdb(path)):
        raise _not_ours(path)
    try:
        with in_memory(budget, spill) as db:
            db.run(f"attach {literal(str(path.absolute()))} as corpus (type duckdb, {options}); use corpus")
            yield db
    except duckdb.Error as error:
        raise _explained(error, path) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # how DuckDB reports Ctrl-C
            raise KeyboardInterrupt from None
        raise


def _holds_corpus(db: Database, path: Path) -> bool:
    try:
        version = int(db.value("select value from settings where name = 'stopsql_format'"))
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.ConversionException, IndexError):
        if db.relations():
            raise _not_ours(path) from None
        return False
    if version > FORMAT_VERSION:
        raise StopsqlError(
            f"{path} was written by a newer stopsql (format {version}; this one reads {FORMAT_VERSION}); "
            "upgrade stopsql"
        )
    return True


def _not_ours(path: Path) -> StopsqlError:
    return StopsqlError(f"{path} is not a stopsql database; name another file with --db")


def _explained(error: duckdb.Error, path: Path) -> StopsqlError:
    message = first_line(error)
    if holder := re.search(r"lock is held in (.+?\(PID \d+\))", message):
        return StopsqlError(f"{path} is locked by {holder[1]}; close that process or wait for it")
    if "Unique file handle conflict" in message:
        return StopsqlError(f"{path} is open in this process (PID {os.getpid()}); close that connection")
    if isinstance(error, duckdb.OutOfMemoryException):
        return StopsqlError(f"{path}: out of memory, and nothing was changed; raise --memory")
    return StopsqlError(f"{path}: {message}")

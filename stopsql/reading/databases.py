"""The rows of a query on a DuckDB or SQLite file. The file is only read."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import duckdb

from stopsql.errors import StopsqlError, cause_of, first_line
from stopsql.messages import option
from stopsql.notes import some
from stopsql.reading.files import File
from stopsql.reading.frames import documents_of
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip
from stopsql.store import in_memory, is_duckdb
from stopsql.store.query import query
from stopsql.store.steps import identifier, literal

ONLY_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    """Both kinds are often named .db, so the content decides."""
    if file.compression or file.member:
        raise StopsqlError(f"{file.shown}: a database is read where it lies; unpack it")
    try:
        yield from (_from_duckdb if is_duckdb(Path(file.path)) else _from_sqlite)(file, options)
    except (duckdb.Error, sqlite3.Error) as error:
        raise StopsqlError(f"{file.shown}: {first_line(error)}") from None


def _from_duckdb(file: File, options: ReadOptions) -> Documents:
    with in_memory(options.budget) as db:
        db.execute(f"attach {literal(file.path)} as source (type duckdb, read_only); use source")
        tables = db.rows("select schema_name, table_name from duckdb_tables() where database_name = 'source'")
        sql = options.sql or _whole_table(tables, file)

        def frames() -> Iterable[object]:
            try:
                yield from query(db, sql)
            except StopsqlError as error:
                raise StopsqlError(t"{file.shown}: {cause_of(error)}") from None

        yield from documents_of(frames(), options, file.shown)


def _from_sqlite(file: File, options: ReadOptions) -> Documents:
    with closing(sqlite3.connect(f"{Path(file.path).as_uri()}?mode=ro", uri=True)) as connection:
        tables = connection.execute("select name from sqlite_master where type = 'table' and name not glob 'sqlite_*'")
        sql = options.sql or _whole_table(tables.fetchall(), file)
        # Read-only still allows ATTACH and VACUUM INTO, which write other files.
        connection.set_authorizer(
            lambda action, *_: sqlite3.SQLITE_OK if action in ONLY_READING else sqlite3.SQLITE_DENY
        )
        rows = connection.execute(sql)
        columns = Columns.of([name for name, *_ in rows.description or ()], options, file.shown)
        yield from columns.records(enumerate(rows, 1), file.shown)


def _whole_table(tables: list[tuple[str, ...]], file: File) -> str:
    if len(tables) != 1:
        names = some([table[-1] for table in tables], most=20) or "none"
        example = option("sql", "select id, body as text from posts")
        raise StopsqlError(t"{file.shown}: its tables are {names}; say what to load, as in {example}")
    return f"select * from {'.'.join(map(identifier, tables[0]))}"

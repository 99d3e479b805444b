"""The tables that hold what was loaded and decided. They have a format version, and are migrated, never rebuilt."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext

import polars as pl

from stopsql.store import derived
from stopsql.store.database import Database
from stopsql.store.layouts import Layout
from stopsql.store.steps import identifier, literal

FORMAT_VERSION = 3
THE_USERS = ("decisions", "stopsql_reviewed")


def create(db: Database, layout: Layout, settings: Mapping[str, str]) -> None:
    """An empty corpus, in the place of any earlier one. The user's decisions and own relations stay."""
    is_new = db.is_empty()
    if not is_new:
        derived.drop(db)
        for step in db.layout.materialized_as("fact"):
            if step.name not in THE_USERS:
                db.execute(f"drop table {db.layout.relation(step.name)}")
    db.layout = layout
    for step in layout.materialized_as("fact"):
        if is_new or step.name not in THE_USERS:
            db.run_step(step.name)
    values = {"stopsql_format": str(FORMAT_VERSION), **settings, **layout.to_store()}
    db.insert("settings", pl.DataFrame({"name": list(values), "value": list(values.values())}))


@contextmanager
def without_indexes(db: Database, *tables: str) -> Iterator[None]:
    """DuckDB alters no table that has an index. The user's are made again afterwards."""
    indexes = db.rows(
        "select index_name, sql, comment from duckdb_indexes() "
        "where database_name = current_database() and schema_name = 'main' and list_contains($tables, table_name)",
        tables=list(tables),
    )
    for name, *_ in indexes:
        db.execute(f"drop index {identifier(name)}")
    yield
    for name, sql, comment in indexes:
        db.execute(sql + (f"comment on index {identifier(name)} is {literal(comment)}" if comment else ""))


def migrate(db: Database, version: int, beside: bool) -> None:
    """Runs each later file of sql/migrations. `beside` the file, it works on copies that hide the file's own tables."""
    copied: set[str] = set()

    def changes(*tables: str) -> str:
        fresh = [table for table in tables if beside and table not in copied]
        copied.update(fresh)
        return "".join(f"create temp table {table} as from corpus.{table};" for table in fresh)

    def columns(table: str) -> list[str]:
        return [name.lower() for name, *_ in db.rows(f"describe {table}")]

    for later in range(version + 1, FORMAT_VERSION + 1):
        with nullcontext() if beside else without_indexes(db, "sources", "documents"):
            db.run_step(f"to_format_{later}", changes=changes, columns=columns, temporary="temp" if beside else "")
        db.execute(f"{changes('settings')} update settings set value = '{later}' where name = 'stopsql_format'")

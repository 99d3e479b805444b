"""The columns of --keep-column, which `documents` gains as they turn up."""

import re

import polars as pl

from stopsql.reading.records import KEPT
from stopsql.store import Database
from stopsql.store.steps import identifier

NUMBER = re.compile(r"U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*")


def with_room_made(db: Database, documents: pl.DataFrame) -> pl.DataFrame:
    """These rows under the table's names, once its types hold them as well as what it has."""
    for column in documents.select(pl.selectors.starts_with(KEPT)):
        documents, name = documents.drop(column.name), column.name.removeprefix(KEPT)
        if column.null_count() < len(column):
            values = column.cast(pl.String) if column.dtype in (pl.Categorical, pl.Enum) else column
            documents = documents.with_columns(values.alias(name))
            _make_room(db, name, db.rows("describe from new_values", new_values=values.to_frame("value"))[0][1])
    return documents


def add_empty(db: Database, names: tuple[str, ...]) -> None:
    """A column that had no value in any document still exists."""
    for name in names:
        if not _type_of(db, name):
            _make_room(db, name, "VARCHAR")


def _type_of(db: Database, name: str) -> str | None:
    return next((row[1] for row in db.rows("describe documents") if row[0].lower() == name.lower()), None)


def _make_room(db: Database, name: str, new: str) -> None:
    """Two kinds of number become the wider one. Any other two types become text."""
    if (old := _type_of(db, name)) and old != new:
        are_numbers = NUMBER.fullmatch(old) and NUMBER.fullmatch(new)
        new = db.value(f"select typeof(coalesce(null::{old}, null::{new}))") if are_numbers else "VARCHAR"
    if old != new:
        change = f"alter column {identifier(name)} type {new}" if old else f"add column {identifier(name)} {new}"
        db.execute(f"alter table documents {change}; alter table stopsql_dropped {change}")

"""The columns of --keep-column, which `documents` gains as they turn up."""

import re
from collections.abc import Iterable, Iterator

import polars as pl

from stopsql.reading.records import KEPT
from stopsql.store import Database, facts
from stopsql.store.steps import identifier

UNTYPED = {"csv", "tsv", "xlsx", "xml", "zip", "tar"}
TYPES = {"whole": "bigint", "numbers": "double", "dates": "date", "times": "timestamp"}  # by a reading's first word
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
        _alter(db, "documents", name, new, is_new=not old)


def give_types(db: Database, names: Iterable[str]) -> Iterator[str]:
    """For the columns of files that have no types. Yields why one stays text, where that may surprise."""
    for name in (name for name in names if _type_of(db, name) == "VARCHAR"):
        column = identifier(name)
        for best in db.frame_of_step("readings", kept=column).head(1).iter_rows(named=True):
            if best["share"] < 0.5:
                continue
            if best["unread"] is not None:
                yield f"The column {name} stays text: it holds {best['reading']}, but also {best['unread'][:40]!r}."
            elif best["ambiguous"] is not None:
                yield (
                    f"The column {name} stays text: {best['ambiguous']!r} fits both {best['reading']} and "
                    f"{best['rival']}. Write them as 1234.5 or 2023-12-30."
                )
            elif best["currencies"] > 1:
                yield f"The column {name} stays text: it holds several currencies."
            else:
                kind = TYPES[best["reading"].split()[0]]
                with facts.without_indexes(db, "documents"):
                    for table in ["documents", "stopsql_dropped"]:
                        db.run_step("retype", relation=table, kept=column, kind=kind, reading=best["reading"])


def mirror(db: Database) -> None:
    """A dropped duplicate has the columns of a document, the user's too, so that it can come back whole."""
    wanted = dict(row[:2] for row in db.rows("describe select * exclude (length, language) from documents"))
    present = dict(row[:2] for row in db.rows("describe stopsql_dropped"))
    for name in present.keys() - wanted.keys():
        db.execute(f"alter table stopsql_dropped drop column {identifier(name)}")
    for name, kind in wanted.items():
        if present.get(name) != kind:
            _alter(db, "stopsql_dropped", name, kind, is_new=name not in present)


def _alter(db: Database, table: str, name: str, kind: str, is_new: bool) -> None:
    if is_new:
        db.execute(f"alter table {table} add column {identifier(name)} {kind}")
        return
    with facts.without_indexes(db, table):
        db.execute(f"alter table {table} alter column {identifier(name)} type {kind}")

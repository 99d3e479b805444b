"""Parquet files, and the frames and iterables that Python callers pass."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import duckdb
import polars as pl

from stopsql.errors import StopsqlError, UsageError, first_line
from stopsql.reading import jsons
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip, as_text
from stopsql.reading.streams import seekable
from stopsql.store import Database, in_memory

ROW_GROUPS = """
    select any_value(row_group_num_rows), sum(total_uncompressed_size)
    from parquet_metadata($path) group by row_group_id order by row_group_id
"""


def read_parquet(file: File, options: ReadOptions, skip: Skip) -> Documents:
    offset = 0
    for frame in parquet_frames(file, options, only_used=True):
        yield from _documents(frame, options, file.shown, offset)
        offset += len(frame)


def read_object(source: Any, options: ReadOptions, name: str) -> Documents:
    if isinstance(source, pl.LazyFrame):
        source = source.collect()
    if isinstance(source, pl.DataFrame):
        return _documents(source, options, name, 0)
    if hasattr(source, "notna"):  # pandas; polars would need pyarrow to convert it
        source = source.astype(object).where(source.notna(), None)
        if hasattr(source, "columns"):
            columns = Columns.of(list(map(str, source.columns)), options, name)
            rows = ([*map(_plain, row)] for row in source.itertuples(index=False, name=None))
            return columns.records(enumerate(rows, 1), name)
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
        raise UsageError(f"cannot load a {type(source).__name__}; give a path, a frame or an iterable of strings")
    return jsons.records(enumerate(map(_plain, source), 1), options, name)


def parquet_frames(file: File, options: ReadOptions, only_used: bool = False) -> Iterator[pl.DataFrame]:
    """polars is three times as fast as DuckDB here, but decodes a row group whole, however large."""
    try:
        with seekable(file) as path, in_memory(options.budget) as db:
            table = pl.scan_parquet(path, glob=False, hive_partitioning=False)
            if only_used:
                columns = Columns.of(table.collect_schema().names(), options, file.shown)
                used = {*columns.text, columns.name, columns.label}
                table = table.select(pl.nth(sorted(place for place in used if place is not None)))
            groups = db.run(ROW_GROUPS, path=_unglobbed(path))
            if any(size > options.budget.row_group for _, size in groups):
                yield from _streamed(db, path, table.collect_schema(), options)
                return
            offset = 0
            for rows, _ in groups or [(0, 0)]:
                yield table.slice(offset, rows).collect()
                offset += rows
    except (pl.exceptions.PolarsError, duckdb.InvalidInputException, duckdb.IOException) as error:
        raise StopsqlError(f"{file.shown}: not a whole Parquet file ({first_line(error)}); write it again") from None


def _streamed(db: Database, path: str, schema: pl.Schema, options: ReadOptions) -> Iterator[pl.DataFrame]:
    db.run("set threads = 1")
    result = db.connection.execute(
        "select columns(lambda c: list_contains($names, c)) from read_parquet($path, hive_partitioning = false)",
        {"path": _unglobbed(path), "names": schema.names()},
    )
    rows = 8
    while some := result.fetchmany(rows):
        frame = pl.DataFrame(some, schema=schema, orient="row")
        yield frame
        rows = max(1, min(rows * 4, int(rows * options.budget.batch / (frame.estimated_size() + 1))))


def _documents(frame: pl.DataFrame, options: ReadOptions, where: str, offset: int) -> Documents:
    columns = Columns.of(frame.columns, options, where)
    texts = [frame.to_series(place) for place in columns.text]
    if not all(text.dtype == pl.String for text in texts):
        rows = chain.from_iterable(part.iter_rows() for part in frame.iter_slices(1000))
        yield from columns.records(enumerate(rows, offset + 1), where)
        return
    texts = [text.fill_null("") for text in texts]
    yield frame.select(
        text=pl.concat_str(map(pl.lit, texts), separator="\n") if len(texts) > 1 else texts[0],
        row=pl.int_range(offset + 1, offset + 1 + len(frame)),
        name=_strings(frame, columns.name),
        label=_strings(frame, columns.label),
    )


def _strings(frame: pl.DataFrame, place: int | None) -> pl.Series | pl.Expr:
    if place is None:
        return pl.lit(None, pl.String)
    column = frame.to_series(place)
    if column.dtype.is_integer() or column.dtype in (pl.String, pl.Categorical, pl.Enum):
        return column.cast(pl.String)
    return pl.Series([as_text(cell) for cell in column.to_list()], dtype=pl.String)


def _plain(value: Any) -> Any:
    """Tokens may come as a tuple, an array or a series."""
    if isinstance(value, tuple | pl.Series):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _unglobbed(path: str) -> str:
    return "".join(f"[{character}]" if character in "[*?" else character for character in path)

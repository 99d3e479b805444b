"""Parquet files, and the frames and iterables that Python callers pass."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import chain, islice
from typing import Any
from urllib.parse import unquote

import duckdb
import polars as pl

from stopsql.errors import StopsqlError, UsageError, first_line
from stopsql.messages import RAISE_MEMORY, option
from stopsql.reading import jsons
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import KEPT, Columns, Documents, Skip, as_text, folded
from stopsql.reading.streams import seekable
from stopsql.store import Database, in_memory

ARROW_ROWS = 2000
ROW_GROUPS = """
    select any_value(row_group_num_rows), sum(total_uncompressed_size)
    from parquet_metadata($path) group by row_group_id order by row_group_id
"""


def read_parquet(file: File, options: ReadOptions, skip: Skip) -> Documents:
    label, offset = partition_label(file, options), 0
    for frame in parquet_frames(file, replace(options, label_column=None) if label else options, only_used=True):
        if label and folded(name := options.label_column or "label") not in map(folded, frame.columns):
            frame = frame.with_columns(pl.lit(label).alias(name))
        yield from _documents(frame, options, file.shown, offset)
        offset += len(frame)


def partition_label(file: File, options: ReadOptions) -> str | None:
    """Spark and others move a partition's column into a folder's name: label=sport/part-0.parquet"""
    found = re.search(
        f"(?i)(?:^|/){re.escape(options.label_column or 'label')}=([^/]*)/", file.shown.replace(os.sep, "/")
    )
    return unquote(found[1]).replace("__HIVE_DEFAULT_PARTITION__", " ") if found else None


def documents_of(frames: Iterable[Any], options: ReadOptions, where: str) -> Documents:
    """Of the frames, or the Arrow batches, of one table. A bare column is its text."""
    offset = 0
    for part in frames:
        if not isinstance(part, pl.DataFrame):
            column = pl.Series(part).alias((options.text_column or ["text"])[0])
            part = column.struct.unnest() if column.dtype == pl.Struct else column.to_frame()
        yield from _documents(part, options, where, offset)
        offset += len(part)


def read_object(source: Any, options: ReadOptions, name: str) -> Documents:
    if isinstance(source, pl.LazyFrame):
        source = source.collect()
    if isinstance(source, pl.DataFrame):
        return _documents(source, options, name, 0)
    if hasattr(source, "notna"):  # pandas; polars would need pyarrow to convert it
        if any(source.index.names) and hasattr(source, "columns"):
            source = source.reset_index([key for key in source.index.names if key and key not in source.columns])
        elif source.index.name == (options.id_column or "id"):
            source = source.rename((options.text_column or ["text"])[0]).reset_index()
        source = source.astype(object).where(source.notna(), None)
        if hasattr(source, "columns"):
            columns = Columns.of(list(map(str, source.columns)), options, name)
            rows = ([*map(_plain, row)] for row in source.itertuples(index=False, name=None))
            return columns.records(enumerate(rows, 1), name)
    elif not isinstance(source, pl.Series) and any(
        hasattr(source, f"__arrow_c_{kind}__") for kind in ("stream", "array")
    ):
        import nanoarrow

        return documents_of(nanoarrow.ArrayStream(source).iter_chunks(), options, name)
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
        raise UsageError(f"cannot load a {type(source).__name__}; give a path, a frame or an iterable of strings")
    items = iter(source)
    head = list(islice(items, 20))
    if head and all(isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.isfile(item)) for item in head):
        raise UsageError("an iterable holds texts, and these name files; pass them one by one: load(*paths)")
    return jsons.records(enumerate(map(_text_or_record, chain(head, items)), 1), options, name)


def _text_or_record(item: object) -> object:
    if isinstance(item, tuple):
        raise UsageError("a tuple could be a row or tokens; give dicts such as {'text': ...}, or lists of tokens")
    if not isinstance(item := _plain(item), str | dict | list | int | float | None):
        raise UsageError(f"an iterable holds texts, dicts or lists, and this one holds a {type(item).__name__}")
    return item


def parquet_frames(file: File, options: ReadOptions, only_used: bool = False) -> Iterator[pl.DataFrame]:
    """polars is three times as fast as DuckDB here, but decodes a row group whole, however large."""
    try:
        with seekable(file, options.budget) as path, in_memory(options.budget) as db:
            table = pl.scan_parquet(path, glob=False, hive_partitioning=False)
            if only_used:
                paths = _paths(table.collect_schema())
                used = [list(paths)[place] for place in _columns(table.collect_schema(), options, file.shown).used]
                table = table.select(pl.selectors.by_name(list(dict.fromkeys(paths[name][0] for name in used))))
            groups = db.rows(ROW_GROUPS, path=unglobbed(path))
            if any(size > options.budget.row_group for _, size in groups):
                yield from _streamed(db, path, table.collect_schema(), options)
                return
            offset = 0
            for rows, _ in groups or [(0, 0)]:
                yield table.slice(offset, rows).collect()
                offset += rows
    except duckdb.OutOfMemoryException:
        raise StopsqlError(t"{file.shown}: its row groups are too large to read; {RAISE_MEMORY}") from None
    except pl.exceptions.PanicException as error:
        raise StopsqlError(f"{file.shown}: polars cannot read a column ({first_line(error)}); drop it") from None
    except (pl.exceptions.PolarsError, duckdb.InvalidInputException, duckdb.IOException) as error:
        raise StopsqlError(f"{file.shown}: not a whole Parquet file ({first_line(error)}); write it again") from None


def _streamed(db: Database, path: str, schema: pl.Schema, options: ReadOptions) -> Iterator[pl.DataFrame]:
    db.execute(f"set threads = 1; set memory_limit = '{options.budget.total // 2}B'")
    result = db.connection.execute(
        "select columns(lambda c: list_contains($names, c)) from read_parquet($path, hive_partitioning = false)",
        {"path": unglobbed(path), "names": schema.names()},
    )
    rows = 8
    while some := result.fetchmany(rows):
        frame = pl.DataFrame(some, schema=schema, orient="row")
        yield frame
        rows = max(1, min(rows * 4, int(rows * options.budget.batch / (frame.estimated_size() + 1))))


def read_arrow(file: File, options: ReadOptions, skip: Skip) -> Documents:
    """A file, or a stream as Hugging Face saves it."""
    import nanoarrow

    try:
        with seekable(file, options.budget) as path, open(path, "rb") as stream:
            if stream.read(6) == b"ARROW1":
                parts: Iterable[object] = pl.scan_ipc(path, glob=False).collect_batches(chunk_size=ARROW_ROWS)
            else:
                parts = nanoarrow.ArrayStream.from_path(path).iter_chunks()
            yield from documents_of(parts, options, file.shown)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, RuntimeError, OSError) as error:
        raise StopsqlError(f"{file.shown}: not a whole Arrow file ({first_line(error)}); write it again") from None


def _paths(schema: Mapping[str, Any], above: tuple[str, ...] = ()) -> dict[str, tuple[str, ...]]:
    """Each column, and then each field within one, as a.b."""
    paths = {".".join([*above, name]): (*above, name) for name in schema}
    for name, dtype in schema.items():
        if isinstance(dtype, pl.Struct):
            paths |= {
                path: keys for path, keys in _paths(dtype.to_schema(), (*above, name)).items() if path not in paths
            }
    return paths


def _columns(schema: pl.Schema, options: ReadOptions, where: str) -> Columns:
    """Places among `_paths`. Nested fields count only when they are asked for, or to be listed in an error."""
    with suppress(StopsqlError):
        own = Columns.of(schema.names(), options, where)
        if not any(isinstance(schema.dtypes()[place], pl.Struct) for place in own.text):
            return own
    return Columns.of(list(_paths(schema)), options, where)


def _documents(frame: pl.DataFrame, options: ReadOptions, where: str, offset: int) -> Documents:
    columns = _columns(frame.schema, options, where)
    fields = (
        reduce(lambda part, key: part.struct.field(key), keys, frame[top])
        for top, *keys in _paths(frame.schema).values()
    )
    frame = pl.DataFrame([field.alias(str(place)) for place, field in enumerate(fields)])
    texts = [_decoded(frame.to_series(place), where) for place in columns.text]
    if not all(text.dtype == pl.String for text in texts):
        rows = chain.from_iterable(part.iter_rows() for part in frame.iter_slices(1000))
        yield from columns.records(enumerate(rows, offset + 1), where)
        return
    texts = [text.fill_null("") for text in texts]
    yield frame.select(
        *(pl.nth(place).alias(KEPT + name) for place, name in zip(columns.kept, options.keep_column, strict=True)),
        text=pl.concat_str(map(pl.lit, texts), separator="\n") if len(texts) > 1 else texts[0],
        row=pl.int_range(offset + 1, offset + 1 + len(frame)),
        name=_strings(frame, columns.name, where),
        label=_strings(frame, columns.label, where),
    )


def _decoded(column: pl.Series, where: str) -> pl.Series:
    """Hive, Impala and older writers store text as bytes."""
    try:
        return column.cast(pl.String) if column.dtype == pl.Binary else column
    except pl.exceptions.PolarsError:
        raise StopsqlError(t"{where}: a column holds bytes that are not UTF-8; check {option('text_column')}") from None


def _strings(frame: pl.DataFrame, place: int | None, where: str) -> pl.Series | pl.Expr:
    if place is None:
        return pl.lit(None, pl.String)
    column = _decoded(frame.to_series(place), where)
    if column.dtype.is_integer() or column.dtype in (pl.String, pl.Categorical, pl.Enum):
        return column.cast(pl.String)
    return pl.Series([as_text(cell) for cell in column.to_list()], dtype=pl.String)


def _plain(value: Any) -> Any:
    """Tokens may come as a tuple, an array or a series."""
    if isinstance(value, tuple | pl.Series):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def unglobbed(path: str) -> str:
    return "".join(f"[{character}]" if character in "[*?" else character for character in path)

"""Cleans the text columns of CSV, TSV or Parquet on the way to another format."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

import polars as pl

from stopsql.cleaning.batching import Remove, mapper
from stopsql.errors import StopsqlError
from stopsql.messages import option
from stopsql.output.formats import as_text, flattened, write_parquet
from stopsql.reading.batches import in_batches
from stopsql.reading.delimited import DelimitedFile
from stopsql.reading.files import File
from stopsql.reading.frames import parquet_frames
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns

ROWS = 5000  # in a Parquet row group
write_cleaned = partial(write_parquet, compression_level=1, row_group_size=ROWS)


def clean_table(file: File, format: str, remove: Remove, options: ReadOptions, out: BinaryIO) -> None:
    table = None if file.format == "parquet" else DelimitedFile.open(file, options)
    if file.format != "parquet" and not table:
        return
    header, cleaned = cleaned_frames(file, table, remove, options)
    if format == "txt":
        places = Columns.of(header, options, file.shown, is_header=not table).text
        text = pl.concat_str(pl.nth(places), separator=" ", ignore_nulls=True).str.replace_all(r"[\r\n]+", " ") + "\n"
        out.writelines(frame.select(text.str.join("")).item().encode() for frame in cleaned)
    else:
        _write_table(iter(cleaned), header, format, out)


def cleaned_frames(
    file: File, table: DelimitedFile | None, remove: Remove, options: ReadOptions
) -> tuple[list[str], Iterator[pl.DataFrame]]:
    header, frames = _rows(table, options) if table else _columns(file, options)
    places = Columns.of(header, options, file.shown, is_header=not table).text

    def clean(frame: pl.DataFrame) -> pl.DataFrame:
        columns = map(frame.to_series, places)
        return frame.with_columns(remove(text_column(column, file)).alias(column.name) for column in columns)

    return header, mapper(file, options)(clean, frames)


def _columns(file: File, options: ReadOptions) -> tuple[list[str], Iterator[pl.DataFrame]]:
    frames = parquet_frames(file, options)
    first = next(frames)
    return first.columns, (part for frame in chain([first], frames) for part in _slices(frame, options))


def _rows(table: DelimitedFile, options: ReadOptions) -> tuple[list[str], Iterator[pl.DataFrame]]:
    """At least one frame, with columns named by place, since a header may repeat a name or leave one out."""
    schema = {str(place): pl.String for place in range(len(table.header))}
    # The reader takes the spaces off the front of a cell, as it does for `a, b`.
    rows = (
        [
            cell if raw.lstrip(" ").startswith('"') else raw
            for cell, raw in zip(cells, table.written_cells(written), strict=True)
        ][: len(schema)]
        for written, cells in table.as_written()
        if cells
    )
    batches = chain([[]], in_batches(rows, lambda cells: sum(map(len, cells)), options))
    return table.header, (pl.DataFrame(batch, schema, orient="row") for batch in batches)


def _write_table(frames: Iterator[pl.DataFrame], header: list[str], format: str, out: BinaryIO) -> None:
    if format in ("csv", "tsv"):
        for frame in chain([pl.DataFrame([header], orient="row")], frames):
            flattened(frame).write_csv(out, include_header=False, separator="," if format == "csv" else "\t")
        return
    if len(set(header)) < len(header):
        raise StopsqlError(f"two columns have one name, which {format} cannot hold; write CSV")
    named = (frame.rename(dict(zip(frame.columns, header, strict=True))) for frame in frames)
    if format == "jsonl":
        out.writelines(as_text(frame, "jsonl").encode() for frame in named)
        return
    write_cleaned(named, out)


def text_column(column: pl.Series, file: File) -> pl.Series:
    if column.dtype in (pl.Categorical, pl.Enum, pl.Null):
        return column.cast(pl.String)
    if column.dtype not in (pl.String, pl.List(pl.String)):
        raise StopsqlError(t"{file.shown}: column {column.name!r} does not hold text; check {option('text_column')}")
    return column


def _slices(frame: pl.DataFrame, options: ReadOptions) -> Iterable[pl.DataFrame]:
    rows = int(len(frame) * options.budget.batch / (frame.estimated_size() + 1)) + 1
    return frame.iter_slices(rows) if len(frame) else [frame]

"""Cleans the text columns of CSV, TSV and Parquet, and writes the rest as it was."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, Literal

import polars as pl

from stopsql.cleaning.batching import Remove, mapper
from stopsql.errors import StopsqlError
from stopsql.notes import log
from stopsql.output.formats import as_text, flattened, write_parquet
from stopsql.reading.batches import in_batches
from stopsql.reading.delimited import NO_DELIMITER, Table
from stopsql.reading.files import File
from stopsql.reading.frames import parquet_frames
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns
from stopsql.reading.streams import byte_blocks, lines


def clean_table(file: File, format: str, remove: Remove, options: ReadOptions, out: BinaryIO) -> None:
    table = None if file.format == "parquet" else Table.open(file, options)
    if file.format != "parquet" and not table:
        return
    header, frames = _rows(table, options) if table else _columns(file, options)
    first = next(frames)
    places = Columns.of(header, options, file.shown, is_header=file.format == "parquet").text
    names = [first.columns[place] for place in places]
    cleaned = mapper(file, options)(
        lambda frame: frame.with_columns(remove(_text(frame[name], file)).alias(name) for name in names),
        chain([first], frames),
    )
    if format == "txt":
        text = pl.concat_str(names, separator=" ", ignore_nulls=True).str.replace_all(r"[\r\n]+", " ") + "\n"
        out.writelines(frame.select(text.str.join("")).item().encode() for frame in cleaned)
    else:
        _write_table(iter(cleaned), header, format, table if format == file.format else None, out)


def _columns(file: File, options: ReadOptions) -> tuple[list[str], Iterator[pl.DataFrame]]:
    frames = parquet_frames(file, options)
    first = next(frames)
    return first.columns, (part for frame in chain([first], frames) for part in _slices(frame, options))


def _rows(table: Table, options: ReadOptions) -> tuple[list[str], Iterator[pl.DataFrame]]:
    """At least one frame, with columns named by place, since a header may repeat a name or leave one out."""
    schema = {str(place): pl.String for place in range(len(table.header))}
    rows = (
        cells[: len(schema)] for _, cells in table.rows(lambda reason, row: log.info(f"Left out {row} ({reason})."))
    )
    batches = chain([[]], in_batches(rows, lambda cells: sum(map(len, cells)), options))
    return table.header, (pl.DataFrame(batch, schema, orient="row") for batch in batches)


def _write_delimited(
    frames: Iterator[pl.DataFrame], header: list[str], format: str, like: Table | None, out: BinaryIO
) -> None:
    """With the source's delimiter, quoting, line ends and byte-order mark, which Excel needs."""
    delimiter = like.delimiter if like and like.delimiter != NO_DELIMITER else "," if format == "csv" else "\t"
    line_end = "\r\n" if like and next(lines(like.file, like.options)).endswith("\r\n") else "\n"
    if like and next(byte_blocks(like.file)).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        out.write(codecs.BOM_UTF8)
        out.flush()  # polars writes past Python's buffer
    for frame in chain([pl.DataFrame([header], orient="row")], frames):
        # polars quotes an empty string, to tell it from null. Only a row of one cell needs that.
        cells = frame.select(pl.all().replace("", None)) if like and frame.width > 1 else flattened(frame)
        quoting: Literal["never", "necessary"] = "never" if like and not like.is_quoted else "necessary"
        cells.write_csv(out, include_header=False, separator=delimiter, line_terminator=line_end, quote_style=quoting)


def _write_table(
    frames: Iterator[pl.DataFrame], header: list[str], format: str, like: Table | None, out: BinaryIO
) -> None:
    if format in ("csv", "tsv"):
        _write_delimited(frames, header, format, like, out)
        return
    if len(set(header)) < len(header):
        raise StopsqlError(f"two columns have one name, which {format} cannot hold; write CSV")
    named = (frame.rename(dict(zip(frame.columns, header, strict=True))) for frame in frames)
    if format == "jsonl":
        out.writelines(as_text(frame, "jsonl").encode() for frame in named)
        return
    write_parquet(named, out, compression_level=1, row_group_size=5000)


def _text(column: pl.Series, file: File) -> pl.Series:
    if column.dtype in (pl.Categorical, pl.Enum, pl.Null):
        return column.cast(pl.String)
    if column.dtype not in (pl.String, pl.List(pl.String)):
        raise StopsqlError(f"{file.shown}: column {column.name!r} does not hold text; check --text-column")
    return column


def _slices(frame: pl.DataFrame, options: ReadOptions) -> Iterable[pl.DataFrame]:
    rows = int(len(frame) * options.budget.batch / (frame.estimated_size() + 1)) + 1
    return frame.iter_slices(rows) if len(frame) else [frame]

"""Streams each kind of file through a remover."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO, TypeVar

import msgspec
import polars as pl
from polars.io.plugins import register_io_source

from stopsql.errors import StopsqlError, UsageError
from stopsql.notes import log
from stopsql.output import TEXT_FORMATS, flattened
from stopsql.parallel import map_ahead
from stopsql.reading.delimited import NO_DELIMITER, Table
from stopsql.reading.files import File
from stopsql.reading.frames import parquet_frames
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, folded
from stopsql.reading.streams import lines

Remove = Callable[[pl.Series], pl.Series]
Item = TypeVar("Item")
TABLE_FORMATS = ("csv", "tsv", "jsonl", "parquet", "txt")


def clean_file(file: File, format: str, remove: Remove, options: ReadOptions, out: BinaryIO) -> None:
    in_order = partial(map_ahead, workers=options.budget.workers) if file.size > options.budget.batch else map
    if file.format in ("txt", "md") and format in ("txt", "md"):
        blocks = _in_batches(lines(file, options), len, options)
        out.writelines(in_order(lambda block: remove(pl.Series(block)).str.join("").item().encode(), blocks))
    elif file.format == format == "jsonl":
        blocks_of_rows = _in_batches(enumerate(lines(file, options), 1), lambda row: len(row[1]), options)
        out.writelines(in_order(partial(_clean_json, file, remove, options), blocks_of_rows))
    elif file.format in ("csv", "tsv", "parquet") and format in TABLE_FORMATS:
        header, delimiter, frames = _table(file, options)
        first = next(frames)
        places = Columns.of(header, options, file.shown, is_header=file.format == "parquet").text
        names = [first.columns[place] for place in places]
        cleaned = in_order(
            lambda frame: frame.with_columns(remove(_text(frame[name], file)).alias(name) for name in names),
            chain([first], frames),
        )
        if format == "txt":
            text = pl.concat_str(names, separator=" ", ignore_nulls=True).str.replace_all(r"[\r\n]+", " ") + "\n"
            out.writelines(frame.select(text.str.join("")).item().encode() for frame in cleaned)
        else:
            own_delimiter = delimiter if format == file.format else None
            _write_table(iter(cleaned), header, format, own_delimiter, out)
    else:
        raise UsageError(
            f"{file.shown}: clean cannot write {file.format} as {format}; it writes text and JSON Lines as they are, "
            f"and CSV, TSV or Parquet as {', '.join(TABLE_FORMATS)}"
        )


def _table(file: File, options: ReadOptions) -> tuple[list[str], str | None, Iterator[pl.DataFrame]]:
    """The header, the delimiter, and at least one frame."""
    if file.format == "parquet":
        frames = parquet_frames(file, options)
        first = next(frames)
        return first.columns, None, (part for frame in chain([first], frames) for part in _slices(frame, options))
    table = Table.open(file, options)
    if not table:
        raise StopsqlError(f"{file.shown}: is empty")
    # By place, since a header may repeat a name or leave one out.
    schema = {str(place): pl.String for place in range(len(table.header))}
    rows = (
        cells[: len(schema)] for _, cells in table.rows(lambda reason, row: log.info(f"Left out {row} ({reason})."))
    )
    batches = chain([[]], _in_batches(rows, lambda cells: sum(map(len, cells)), options))
    delimiter = None if table.delimiter == NO_DELIMITER else table.delimiter
    return table.header, delimiter, (pl.DataFrame(batch, schema, orient="row") for batch in batches)


def _write_table(
    frames: Iterator[pl.DataFrame], header: list[str], format: str, delimiter: str | None, out: BinaryIO
) -> None:
    if format in ("csv", "tsv"):
        delimiter, heading = delimiter or ("," if format == "csv" else "\t"), io.StringIO()
        csv.writer(heading, delimiter=delimiter, lineterminator="\n").writerow(header)
        out.write(heading.getvalue().encode())
        for frame in frames:
            flattened(frame).write_csv(out, include_header=False, separator=delimiter)
        return
    if len(set(header)) < len(header):
        raise StopsqlError(f"two columns have one name, which {format} cannot hold; write CSV")
    named = (frame.rename(dict(zip(frame.columns, header, strict=True))) for frame in frames)
    if format == "jsonl":
        out.writelines(TEXT_FORMATS["jsonl"](frame).encode() for frame in named)
        return
    first, failures = next(named), []

    def source(*_: object) -> Iterator[pl.DataFrame]:
        try:
            yield from chain([first], named)
        except BaseException as error:  # polars would bury it in an error of its own
            failures.append(error)

    register_io_source(source, schema=first.schema).sink_parquet(out, compression_level=1, row_group_size=5000)
    if failures:
        raise failures[0]


def _clean_json(file: File, remove: Remove, options: ReadOptions, rows: list[tuple[int, str]]) -> bytes:
    """Only the text is decoded; every other value keeps its bytes."""
    records, places, texts = [], [], []
    wanted = {folded(name) for name in options.text_column or ["text"]}
    for number, line in rows:
        if line.isspace():
            continue
        try:
            records.append(record := msgspec.json.decode(line, type=dict[str, msgspec.Raw]))
            for key in (key for key in record if folded(key) in wanted):
                if isinstance(text := msgspec.json.decode(record[key]), str | list):
                    places.append((record, key))
                    texts.append(text)
        except msgspec.DecodeError as error:
            raise StopsqlError(f"{file.shown}, row {number}: not a JSON object ({error}); mend the row") from None
    if records and not any(folded(key) in wanted for record in records for key in record):
        keys = ", ".join(map(repr, records[0]))
        raise StopsqlError(
            f"{file.shown}: no text column from row {rows[0][0]} on; choose with --text-column from {keys}"
        )
    for kind, dtype in [(str, pl.String()), (list, pl.List(pl.String))]:
        if some := [i for i, text in enumerate(texts) if isinstance(text, kind)]:
            for i, text in zip(some, remove(pl.Series([texts[i] for i in some], dtype=dtype)).to_list(), strict=True):
                record, key = places[i]
                record[key] = msgspec.Raw(msgspec.json.encode(text))
    return msgspec.json.Encoder().encode_lines(records)


def _text(column: pl.Series, file: File) -> pl.Series:
    if column.dtype in (pl.Categorical, pl.Enum, pl.Null):
        return column.cast(pl.String)
    if column.dtype not in (pl.String, pl.List(pl.String)):
        raise StopsqlError(f"{file.shown}: column {column.name!r} does not hold text; check --text-column")
    return column


def _slices(frame: pl.DataFrame, options: ReadOptions) -> Iterable[pl.DataFrame]:
    rows = int(len(frame) * options.budget.batch / (frame.estimated_size() + 1)) + 1
    return frame.iter_slices(rows) if len(frame) else [frame]


def _in_batches(items: Iterable[Item], size_of: Callable[[Item], int], options: ReadOptions) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + 2 * size_of(item) + 40) > options.budget.batch:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

"""Rows as CSV, JSON, Parquet or a workbook. They come in batches, of which there is at least one."""

import io
import json
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from stopsql.errors import StopsqlError, UsageError, first_line
from stopsql.output.files import replacing
from stopsql.output.formulas import guarded
from stopsql.output.tables import table_blocks

EXCEL_ROWS, EXCEL_CELL = 2**20 - 1, 32_767
Batches = Iterable[pl.DataFrame]


def format_of(path: Path) -> str:
    format = {"txt": "table", "ndjson": "jsonl"}.get(extension := path.suffix.lower()[1:], extension)
    if format not in TEXT_FORMATS | FILE_FORMATS:
        raise UsageError(f"{path}: end the name in .csv, .tsv, .json, .jsonl, .parquet, .xlsx or .txt")
    return format


def write_rows(batches: Batches, path: Path, format: str | None = None) -> None:
    """In `format`, else by the file's extension."""
    format = format or format_of(path)
    if format in ("csv", "tsv"):
        batches = (guarded(flattened(rows)) for rows in batches)
    with replacing(path) as partial_file, partial_file.open("wb") as file:
        if format in FILE_FORMATS:
            FILE_FORMATS[format](batches, file)
        else:
            file.writelines(block.encode() for block in TEXT_FORMATS[format](batches))


def as_text(rows: pl.DataFrame, format: str) -> str:
    return "".join(TEXT_FORMATS[format]([rows]))


def _delimited(batches: Batches, separator: str) -> Iterator[str]:
    for number, rows in enumerate(batches):
        yield flattened(rows).write_csv(separator=separator, include_header=not number)


def _json_array(batches: Batches) -> Iterator[str]:
    for number, rows in enumerate(batches):
        yield (",\n " if number else "[") + ",\n ".join(map(_json, _numbers(rows)))
    yield "]\n"


def _json_lines(batches: Batches) -> Iterator[str]:
    return ("".join(_json(row) + "\n" for row in _numbers(rows)) for rows in batches)


def _json(value: object) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, default=str)


def _finite(value: object) -> object:
    """JSON has no infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _numbers(rows: pl.DataFrame) -> list[dict[str, object]]:
    """DuckDB's sums arrive as decimals."""
    return rows.with_columns(
        pl.col(name).cast(pl.Float64 if dtype.scale else pl.Int128)
        for name, dtype in rows.schema.items()
        if isinstance(dtype, pl.Decimal)
    ).to_dicts()


def flattened(rows: pl.DataFrame) -> pl.DataFrame:
    """Lists and the like as JSON, for formats whose cells cannot hold them."""
    return rows.with_columns(
        pl.Series(column.name, [None if cell is None else _json(cell) for cell in column.to_list()], pl.String)
        for column in rows
        if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Duration)
    )


def write_parquet(batches: Batches, file: BinaryIO, **options: Any) -> None:
    from polars.io.plugins import register_io_source

    rest = iter(batches)
    first, failures = next(rest), []

    def source(*_: object) -> Iterator[pl.DataFrame]:
        try:
            yield from chain([first], rest)
        except BaseException as error:  # polars would bury it in an error of its own
            failures.append(error)

    try:
        register_io_source(source, schema=first.schema).sink_parquet(file, **options)
    except pl.exceptions.PolarsError as error:
        raise StopsqlError(f"the Parquet file could not be written ({first_line(error)})") from None
    if failures:
        raise failures[0]


def _write_xlsx(batches: Batches, file: BinaryIO) -> None:
    held: list[pl.DataFrame] = []
    for rows in batches:
        held.append(rows)
        if sum(map(len, held)) > EXCEL_ROWS:
            break
    with workbook(pl.concat(held), file) as (_, sheet):
        sheet.autofit()


@contextmanager
def workbook(rows: pl.DataFrame, file: BinaryIO) -> Iterator[tuple[Any, Any]]:
    """A workbook and its sheet of these rows, to be laid out before it is saved."""
    from xlsxwriter import Workbook

    rows = flattened(rows)
    if len(rows) > EXCEL_ROWS or any((text.str.len_chars() > EXCEL_CELL).any() for text in rows.select(pl.col(str))):
        raise StopsqlError("these rows are more than a worksheet holds; write CSV or Parquet")
    # In memory, so that a full disk is one plain error from one write.
    with Workbook(content := io.BytesIO(), {"nan_inf_to_errors": True, "in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate([rows.columns, *(row.values() for row in _numbers(rows))]):
            for place, cell in enumerate(cells):
                if isinstance(cell, int | float | None):
                    sheet.write(number, place, cell)
                else:
                    sheet.write_string(number, place, str(cell))  # `write` would turn =1+1 into a formula
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        yield book, sheet
    file.write(content.getbuffer())


TEXT_FORMATS: dict[str, Callable[[Batches], Iterator[str]]] = {
    "table": table_blocks,
    "csv": partial(_delimited, separator=","),
    "tsv": partial(_delimited, separator="\t"),
    "json": _json_array,
    "jsonl": _json_lines,
}
FILE_FORMATS: dict[str, Callable[[Batches, BinaryIO], None]] = {"parquet": write_parquet, "xlsx": _write_xlsx}

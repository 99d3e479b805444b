"""Writes results: whole or not at all, and never over the database or a source."""

import json
import math
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl

from stopsql import store
from stopsql.errors import StopsqlError, UsageError

LEFT_TO_RIGHT = "\u200e"
EXCEL_ROWS, EXCEL_CELL = 2**20 - 1, 32_767


def refuse_overwrite(outputs: Iterable[Path], database: Path, inputs: Iterable[object] = ()) -> None:
    outputs = list(outputs)
    if any(path.resolve() == database.resolve().with_name(database.name + ".wal") for path in outputs):
        raise UsageError("that file is the database's log; choose another name for -o")
    existing = {_identity(path): path for path in outputs if path.exists()}
    if not existing:
        return
    for path in existing.values():
        if path.is_file() and store.is_duckdb(path):
            raise UsageError(f"{path} is a database; choose another name for -o")
    sources = [str(path) for path in inputs if isinstance(path, str | Path)]
    if database.exists():
        with store.reading(database) as db:
            stored = db.run("select path from sources where path is not null")
        sources += [os.path.join(database.resolve().parent, path) for (path,) in stored]
    for source in filter(os.path.exists, sources):
        if output := existing.get(_identity(source)):
            raise UsageError(f"{output} is a source; choose another name for -o")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes `path`'s place only if all goes well."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder; give -o a file name")
    if path.exists() and not path.is_file():  # a pipe or a device
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield partial
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(text: str, path: Path) -> None:
    with replacing(path) as partial:
        partial.write_bytes(text.encode())


def write_rows(rows: pl.DataFrame, path: Path, format: str | None = None) -> None:
    """In `format`, else by the file's extension."""
    format = format or {"txt": "table", "ndjson": "jsonl"}.get(extension := path.suffix.lower()[1:], extension)
    if format in TEXT_FORMATS:
        write_text(TEXT_FORMATS[format](rows), path)
    elif format in FILE_FORMATS:
        with replacing(path) as partial:
            FILE_FORMATS[format](rows, partial)
    else:
        raise UsageError(f"{path}: end the name in .csv, .tsv, .json, .jsonl, .parquet, .xlsx or .txt")


def table(rows: pl.DataFrame, on_terminal: bool = False) -> str:
    """On a terminal, direction marks keep right-to-left words from trading places with their neighbours."""
    columns = []
    for column in rows:
        cells = [column.name, *map(_cell, column.to_list())]
        widths = list(map(_width, cells))
        widest = max(widths)
        if column.dtype.is_numeric():
            columns.append([" " * (widest - width) + cell for cell, width in zip(cells, widths, strict=True)])
        else:
            mark = LEFT_TO_RIGHT if on_terminal and not all(map(str.isascii, cells)) else ""
            columns.append([cell + mark + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    return "".join(f"{LEFT_TO_RIGHT if on_terminal and not line.isascii() else ''}{line}\n" for line in lines)


def sections(facts: pl.DataFrame, on_terminal: bool) -> str:
    blocks = []
    for (section,), group in facts.group_by("section", maintain_order=True):
        values = [_cell(float(v)) if re.fullmatch(r"-?\d+\.\d{4,}(e-?\d+)?", v or "") else v for v in group["value"]]
        lines = table(group.select("name", value=pl.Series(values, dtype=pl.String)), on_terminal).splitlines()[1:]
        blocks.append(f"{section}\n" + "".join(f"  {line}\n" for line in lines))
    return "\n".join(blocks)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
    text = "" if value is None else str(value)
    return "".join(repr(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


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


def _write_xlsx(rows: pl.DataFrame, path: Path) -> None:
    with workbook(rows, path) as (_, sheet):
        sheet.autofit()


@contextmanager
def workbook(rows: pl.DataFrame, path: Path) -> Iterator[tuple[Any, Any]]:
    """A workbook and its sheet of these rows, to be laid out before it is saved."""
    from xlsxwriter import Workbook

    rows = flattened(rows)
    if len(rows) > EXCEL_ROWS or any((text.str.len_chars() > EXCEL_CELL).any() for text in rows.select(pl.col(str))):
        raise StopsqlError("these rows are more than a worksheet holds; write CSV or Parquet")
    with path.open("wb") as file, Workbook(file, {"nan_inf_to_errors": True}) as book:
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


TEXT_FORMATS: dict[str, Callable[[pl.DataFrame], str]] = {
    "table": table,
    "csv": lambda rows: flattened(rows).write_csv(),
    "tsv": lambda rows: flattened(rows).write_csv(separator="\t"),
    "json": lambda rows: "[" + ",\n ".join(map(_json, _numbers(rows))) + "]\n",
    "jsonl": lambda rows: "".join(_json(row) + "\n" for row in _numbers(rows)),
}
FILE_FORMATS: dict[str, Callable[[pl.DataFrame, Path], None]] = {
    "parquet": lambda rows, path: rows.write_parquet(path),
    "xlsx": _write_xlsx,
}


def _identity(path: str | Path) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_dev, status.st_ino

"""Small tables with named columns: word lists, review sheets, queries and judgements. They are read as corpora are."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from stopsql.errors import StopsqlError, UsageError
from stopsql.notes import some
from stopsql.output.formulas import unguarded
from stopsql.reading import excel, jsons
from stopsql.reading.delimited import DelimitedFile, NumberedRows
from stopsql.reading.files import File
from stopsql.reading.frames import parquet_frames
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import as_text, folded, ignore


@dataclass(frozen=True)
class Table:
    where: str
    header: list[str]
    rows: NumberedRows

    def place(self, names: Sequence[str]) -> int | None:
        """Of the column that has the first of these names."""
        own = list(map(folded, self.header))
        name = next((name for name in names if name in own), None)
        if name and own.count(name) > 1:
            raise StopsqlError(f"{self.where}: two columns are named {name}; remove one")
        return own.index(name) if name else None

    def unnamed(self, wanted: str) -> StopsqlError:
        listed = some([repr(name[:40]) for name in self.header], most=30)
        return StopsqlError(f"{self.where}: its columns are {listed}; give it a header that names {wanted}")


def table_of(rows: Any, names: Collection[str], where: str) -> Table:
    """From a polars or pandas frame, or from dicts. A bare value is a row whose one column has the first name."""
    if isinstance(rows, pl.DataFrame | pl.LazyFrame):
        frame = rows.lazy().collect()
        return Table(where, frame.columns, enumerate((list(map(as_text, row)) for row in frame.iter_rows()), 1))
    if hasattr(rows, "notna"):
        rows = rows.astype(object).where(rows.notna(), None)
        rows = rows.to_dict("records") if hasattr(rows, "columns") else rows
    if not isinstance(rows, Iterable) or isinstance(rows, bytes | dict):
        raise UsageError(f"{where} cannot be a {type(rows).__name__}; give a path, a frame or a list")
    records = [row if isinstance(row, dict) else {next(iter(names)): row} for row in rows]
    keys = list(dict.fromkeys(key for record in records for key in record))
    cells = ([as_text(record.get(key)) for key in keys] for record in records)
    return Table(where, list(map(str, keys)), enumerate(cells, 1))


def tables(file: File, names: Collection[str], encoding: str | None) -> Iterator[Table]:
    """`names` help to find the header."""
    options = ReadOptions((next(iter(names)),), encoding=encoding)
    if file.format == "xlsx":
        for sheet in excel.sheets(file, options, ignore):
            header = sheet.header(names)
            yield Table(file.shown, sheet.rows[header], enumerate(sheet.rows[header + 1 :], header + 2))
    elif file.format == "parquet":
        yield table_of(pl.concat(parquet_frames(file, options)), names, file.shown)
    elif file.format in ("json", "jsonl"):
        yield table_of([value for _, value in jsons.values(file, options, ignore)], names, file.shown)
    elif table := DelimitedFile.open(replace(file, format="csv" if file.format == "csv" else "tsv"), options, names):
        cells = ((number, list(map(unguarded, row))) for number, row in table.rows(ignore))
        yield Table(file.shown, table.header, cells)

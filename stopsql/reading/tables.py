"""Small tables with named columns: word lists, review sheets, queries and judgements. They are read as corpora are."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from stopsql.errors import StopsqlError
from stopsql.notes import some
from stopsql.output.formulas import unguarded
from stopsql.reading import delimited, excel, jsons
from stopsql.reading.files import File
from stopsql.reading.frames import parquet_frames
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import as_text, folded, ignore


@dataclass(frozen=True)
class Table:
    where: str
    header: list[str]
    rows: delimited.Rows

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


def tables(file: File, names: Collection[str], encoding: str | None) -> Iterator[Table]:
    """`names` help to find the header. A bare string in JSON is a row whose one column has the first name."""
    options = ReadOptions((next(iter(names)),), encoding=encoding)
    if file.format == "xlsx":
        for sheet in excel.sheets(file, options, ignore):
            header = sheet.header(names)
            yield Table(file.shown, sheet.rows[header], enumerate(sheet.rows[header + 1 :], header + 2))
    elif file.format == "parquet":
        frames = list(parquet_frames(file, options))
        rows = (list(map(as_text, row)) for frame in frames for row in frame.iter_rows())
        yield Table(file.shown, frames[0].columns, enumerate(rows, 1))
    elif file.format in ("json", "jsonl"):
        found = [value for _, value in jsons.values(file, options, ignore)]
        records = [value if isinstance(value, dict) else {options.text_column[0]: value} for value in found]
        keys = list(dict.fromkeys(key for record in records for key in record))
        yield Table(file.shown, keys, enumerate(([as_text(one.get(key)) for key in keys] for one in records), 1))
    elif table := delimited.Table.open(replace(file, format="csv" if file.format == "csv" else "tsv"), options, names):
        cells = ((number, list(map(unguarded, row))) for number, row in table.rows(ignore))
        yield Table(file.shown, table.header, cells)

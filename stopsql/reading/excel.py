"""Workbooks: every sheet that has the text column."""

import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from stopsql.errors import StopsqlError, first_line
from stopsql.messages import RAISE_MEMORY
from stopsql.reading.archives import refuse_large_office_file
from stopsql.reading.delimited import HEADER_WITHIN, NumberedRows
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip, as_text, expected_names, folded, header_row, text_names
from stopsql.reading.streams import opened


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[list[str]]  # every cell as text
    merged: list[tuple[tuple[int, int], tuple[int, int]]]  # the first and last row and column

    def header(self, names: Collection[str]) -> int:
        return header_row(self.rows[:HEADER_WITHIN], names)[0]

    def fill_merged(self, but: Collection[int]) -> None:
        """A label that is merged over rows belongs to each. A text is not repeated so."""
        for (first, column), (last, _) in self.merged:
            if column not in but and first < len(self.rows) and column < len(self.rows[first]):
                for row in self.rows[first + 1 : last + 1]:
                    row[column] = self.rows[first][column]


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    tables = [(sheet, sheet.header(expected_names(options))) for sheet in sheets(file, options, skip)]
    text = text_names(options)
    with_text = [sheet.name for sheet, header in tables if text <= set(map(folded, sheet.rows[header]))]
    # Where no sheet names the text column, the first must make it evident.
    chosen = with_text or [sheet.name for sheet, _ in tables[:1]]
    for sheet, header in tables:
        where, name = f"{file.shown}, sheet {sheet.name!r}", f"{file.name}:{sheet.name}"
        if sheet.name not in chosen:
            skip("sheets without the text column", name)
            continue
        columns = Columns.of(sheet.rows[header], options, where, is_header=False)
        sheet.fill_merged(but=columns.text)
        for record in columns.records(_body(sheet.rows, header, name, skip), where):
            yield record._replace(name=record.name or f"{name}:{record.row}") if len(chosen) > 1 else record


def sheets(file: File, options: ReadOptions, skip: Skip) -> Iterator[Sheet]:
    """The visible sheets that hold something."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with opened(file, options.budget) as stream:
            refuse_large_office_file(file, stream, options.budget.total // 5, t"save it as CSV, or {RAISE_MEMORY}")
            workbook = CalamineWorkbook.from_filelike(stream)
            for about in workbook.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    skip("hidden sheets", f"{file.name}:{about.name}")
                    continue
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
                if rows := sheet.to_python(skip_empty_area=False):
                    yield Sheet(about.name, [list(map(as_text, row)) for row in rows], sheet.merged_cell_ranges or [])
    except (zipfile.BadZipFile, CalamineError) as error:
        raise StopsqlError(
            f"{file.shown}: not a readable workbook ({first_line(error)}); save it again as xlsx, with no password"
        ) from None


def _body(rows: list[list[str]], header: int, name: str, skip: Skip) -> NumberedRows:
    for index, cells in enumerate(rows):
        if not any(map(str.strip, cells)):
            skip("empty rows", f"{name}:{index + 1}")
        elif index < header:
            skip("title rows", f"{name}:{index + 1}")
        elif index > header:
            yield index + 1, cells

"""Workbooks: every sheet that has the text column."""

import zipfile
from collections.abc import Iterator

from stopsql.budget import MB
from stopsql.errors import StopsqlError, first_line
from stopsql.reading.delimited import HEADER_WITHIN, Rows
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip, as_text, folded, header_row, text_names
from stopsql.reading.streams import seekable


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    tables = [(sheet, rows, header_row(rows[:HEADER_WITHIN], options)[0]) for sheet, rows in sheets(file, options)]
    text = text_names(options)
    with_text = [sheet for sheet, rows, header in tables if text <= set(map(folded, rows[header]))]
    # Where no sheet names the text column, the first must make it evident.
    chosen = with_text or [sheet for sheet, _, _ in tables[:1]]
    for sheet, rows, header in tables:
        if sheet not in chosen:
            skip("sheets without the text column", f"{file.name}:{sheet}")
            continue
        where, name = f"{file.shown}, sheet {sheet!r}", f"{file.name}:{sheet}"
        columns = Columns.of(rows[header], options, where, is_header=False)
        for record in columns.records(_body(rows, header, name, skip), where):
            yield record._replace(name=record.name or f"{name}:{record.row}") if len(chosen) > 1 else record


def sheets(file: File, options: ReadOptions) -> Iterator[tuple[str, list[list[str]]]]:
    """The sheets that hold something, with every cell as text."""
    from python_calamine import CalamineError, CalamineWorkbook

    limit = options.budget.total // 5  # a sheet is read whole
    try:
        with seekable(file) as path, open(path, "rb") as stream:
            if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > limit:
                raise StopsqlError(
                    f"{file.shown}: expands to over {limit // MB} MB, the limit for a workbook at this "
                    "--memory; save it as CSV, or raise --memory"
                )
            stream.seek(0)
            workbook = CalamineWorkbook.from_filelike(stream)
            for name in workbook.sheet_names:
                if rows := workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False):
                    yield name, [list(map(as_text, row)) for row in rows]
    except (zipfile.BadZipFile, CalamineError) as error:
        raise StopsqlError(
            f"{file.shown}: not a readable workbook ({first_line(error)}); save it again as xlsx, with no password"
        ) from None


def _body(rows: list[list[str]], header: int, name: str, skip: Skip) -> Rows:
    for index, cells in enumerate(rows):
        if not any(map(str.strip, cells)):
            skip("empty rows", f"{name}:{index + 1}")
        elif index < header:
            skip("title rows", f"{name}:{index + 1}")
        elif index > header:
            yield index + 1, cells

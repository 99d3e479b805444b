"""Cleans the text cells of CSV and TSV in place: every other character of the file stays."""

import codecs
import re
from typing import BinaryIO

import polars as pl

from stopsql.cleaning.batching import Remove, mapper
from stopsql.reading.batches import in_batches
from stopsql.reading.delimited import DelimitedFile
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns
from stopsql.reading.streams import byte_blocks

MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def clean_delimited(file: File, remove: Remove, options: ReadOptions, out: BinaryIO) -> None:
    if not (table := DelimitedFile.open(file, options)):
        return
    places = Columns.of(table.header, options, file.shown, is_header=False).text

    def clean(rows: list[tuple[str, list[str] | None]]) -> bytes:
        texts = [cells[place] for _, cells in rows if cells for place in places]
        cleaned = iter(remove(pl.Series(texts, dtype=pl.String)))
        return "".join(
            _rewritten(table, written, {place: next(cleaned) for place in places}, cells) if cells else written
            for written, cells in rows
        ).encode()

    if next(byte_blocks(file, options.budget)).startswith(MARKS):
        out.write(codecs.BOM_UTF8)  # Excel needs it
    out.writelines(mapper(file, options)(clean, in_batches(table.as_written(), lambda row: len(row[0]), options)))


def _rewritten(table: DelimitedFile, written: str, texts: dict[int, str], cells: list[str]) -> str:
    row = table.written_cells(written)
    for place, text in texts.items():
        if text != cells[place]:
            padding = re.match(" *" if table.is_quoted else "", row[place])[0]  # type: ignore[index]
            needs_quotes = (
                row[place].startswith('"', len(padding)) or text.startswith(('"', " ")) or (len(row) == 1 and not text)
            )
            row[place] = padding + ('"' + text.replace('"', '""') + '"' if table.is_quoted and needs_quotes else text)
    return table.delimiter.join(row) + written[len(written.rstrip("\r\n")) :]

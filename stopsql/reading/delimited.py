"""CSV and TSV, as spreadsheets and scripts really write them."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from stopsql.errors import StopsqlError
from stopsql.messages import RAISE_MEMORY
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns, Documents, Skip, expected_names, header_row, ignore
from stopsql.reading.streams import lines

HEADER_WITHIN = 50  # rows
NO_DELIMITER = "\x1f"
NumberedRows = Iterator[tuple[int, list[str]]]


class MalformedError(StopsqlError):
    pass


@dataclass(frozen=True)
class DelimitedFile:
    file: File
    options: ReadOptions
    delimiter: str
    header: list[str]
    header_number: int
    is_quoted: bool = True

    @classmethod
    def open(cls, file: File, options: ReadOptions, names: Collection[str] = ()) -> Self | None:
        """The delimiter is the one that reveals the header, which may have these names. None for an empty file."""
        csv.field_size_limit(max(csv.field_size_limit(), min(options.budget.document, 2**31 - 1)))
        head = [line[:100_000] for line in islice(lines(file, options), HEADER_WITHIN)]
        if not "".join(head).strip():
            return None
        guesses = []
        for delimiter in "\t,;|" if file.format == "tsv" else ",;\t|":
            rows = list(csv.reader(head, delimiter=delimiter, skipinitialspace=True))
            index, names_found = header_row(rows, names or expected_names(options))
            table = cls(file, options, delimiter, rows[index], index + 1)
            # In one column of text, commas make rows of any width.
            widths = [len(row) for row in rows[index:] if row]
            fits = widths.count(len(table.header)) > 0.8 * len(widths)
            guesses.append(((names_found, fits and not index, fits, len(table.header)), table))
        table = max(guesses, key=lambda guess: guess[0])[1]
        if table.delimiter == "\t" and not table._has_quoting():
            return replace(table, is_quoted=False)  # many programs write TSV with no quoting at all
        return replace(table, delimiter=NO_DELIMITER) if len(table.header) == 1 else table

    def as_written(self) -> Iterator[tuple[str, list[str] | None]]:
        """The whole file, a row at a time, with the cells of those rows that `rows` gives."""
        read: list[str] = []
        skipped: list[str] = []

        def noted(line: str) -> str:
            read.append(line)
            return line

        def numbered() -> NumberedRows:
            for row in self._all_rows(map(noted, lines(self.file, self.options))):
                yield row
                skipped.extend(read)
                read.clear()

        for _, cells in self._data(numbered(), ignore):
            yield from [("".join(skipped), None), ("".join(read), cells)] if skipped else [("".join(read), cells)]
            skipped.clear()
            read.clear()
        yield "".join(skipped), None

    def written_cells(self, row: str) -> list[str]:
        """With their quotes and leading spaces."""
        row, delimiter = row.rstrip("\r\n"), re.escape(self.delimiter)
        if not self.is_quoted or '"' not in row:
            return row.split(self.delimiter)
        return re.findall(f'( *"[^"]*(?:""[^"]*)*"|[^{delimiter}]*){delimiter}', row + self.delimiter)

    def rows(self, skip: Skip) -> NumberedRows:
        """The rows below the header, numbered as a spreadsheet would."""
        return self._data(self._all_rows(lines(self.file, self.options)), skip)

    def _data(self, all_rows: NumberedRows, skip: Skip) -> NumberedRows:
        width = len(self.header)
        for number, cells in all_rows:
            if not any(map(str.strip, cells)):
                skip("empty rows", f"{self.file.name}:{number}")
            elif number < self.header_number:
                skip("title rows", f"{self.file.name}:{number}")
            elif len(cells) != width and (len(cells) < width or any(map(str.strip, cells[width:]))):
                raise MalformedError(
                    f"{self.file.shown}, row {number}: {len(cells)} cells under a header of {width}; "
                    f"put quotes around text that holds {self.delimiter!r} or a line break, or remove the row"
                )
            elif number > self.header_number:
                if width > 1 and cells == self.header:
                    skip("repeated headers", f"{self.file.name}:{number}")
                else:
                    yield number, cells

    def _all_rows(self, all_lines: Iterator[str]) -> NumberedRows:
        reader = csv.reader(
            all_lines,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.is_quoted else csv.QUOTE_NONE,
            skipinitialspace=self.is_quoted,
            strict=True,
        )
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                yield number, cells
        except csv.Error as error:
            cause = (
                t"a cell {self.options.too_large}; close its quote, or {RAISE_MEMORY}"
                if "field limit" in str(error)
                else 'a quote is not closed where its cell ends; write a quote inside a cell as ""'
            )
            raise MalformedError(t"{self.file.shown}, row {number + 1}: {cause}") from None

    def _has_quoting(self) -> bool:
        """A stray quote can swallow lines, so where each line is a row on its own, it is read as one."""
        try:
            spanning = sum("\n" in "".join(cells) for _, cells in self.rows(ignore))
        except MalformedError:
            return False
        return not (spanning and len(self.header) > 1 and replace(self, is_quoted=False)._is_a_table())

    def _is_a_table(self) -> bool:
        try:
            return sum(1 for _ in self.rows(ignore)) > 0
        except MalformedError:
            return False


def read(file: File, options: ReadOptions, skip: Skip) -> Documents:
    if table := DelimitedFile.open(file, options):
        columns = Columns.of(table.header, options, file.shown, is_header=False)
        yield from columns.records(table.rows(skip), file.shown)

"""What readers yield, and which columns of a table it comes from."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.notes import some
from stopsql.reading.options import ReadOptions

Text = str | list[str]


class Record(NamedTuple):
    text: Text
    row: int | None = None
    name: str | None = None
    label: str | None = None
    continues: bool = False  # the text goes on in the next record


# A frame has a record's first four columns. Readers that get frames for free yield those.
Documents = Iterator[Record | pl.DataFrame]
Skip = Callable[[str, str], None]  # the reason, and what was skipped


@dataclass(frozen=True)
class Columns:
    """Places in a table's header."""

    text: tuple[int, ...]
    name: int | None
    label: int | None

    @classmethod
    def of(cls, header: Sequence[str], options: ReadOptions, where: str, is_header: bool = True) -> Self:
        """`is_header` is false where these cells may be a first row of data."""

        def place(wanted: str, flag: str, is_needed: bool) -> int | None:
            places = [i for i, name in enumerate(header) if name == wanted]
            places = places or [i for i, name in enumerate(header) if folded(name) == folded(wanted)]
            if len(places) > 1:
                raise StopsqlError(f"{where}: {len(places)} columns are named {wanted!r}; rename all but one")
            if is_needed and not places:
                listed = some([repr(name[:40]) for name in header], most=30)
                raise StopsqlError(f"{where}: no column is named {wanted!r}; choose with {flag} from {listed}")
            return places[0] if places else None

        name = place(options.id_column or "id", "--id-column", bool(options.id_column))
        label = place(options.label_column or "label", "--label-column", bool(options.label_column))
        others = [i for i, cell in enumerate(header) if i not in (name, label) and cell.strip()]
        if not options.text_column and len(others) == 1 and (is_header or (name, label) != (None, None)):
            return cls((others[0],), name, label)
        text = (place(wanted, "--text-column", True) for wanted in options.text_column or ["text"])
        return cls(tuple(i for i in text if i is not None), name, label)

    def records(self, rows: Iterable[tuple[int, Sequence[object]]], where: str) -> Iterator[Record]:
        first, *more = self.text
        for number, cells in rows:
            text = cells[first]
            if more or type(text) is not str:
                text = _joined([cells[i] for i in self.text], f"{where}, row {number}")
            name = None if self.name is None else as_text(cells[self.name])
            yield Record(text, number, name, None if self.label is None else as_text(cells[self.label]))


def ignore(reason: str, what: str) -> None:
    """For readers whose skipped rows need no accounting."""


def folded(name: str) -> str:
    return name.strip().casefold()


def text_names(options: ReadOptions) -> set[str]:
    return {folded(name) for name in options.text_column or ["text"]}


def header_row(rows: Sequence[Sequence[str]], options: ReadOptions) -> tuple[int, int]:
    """Which row is the header, below any titles, and how many of the expected names it has."""
    text = text_names(options)
    expected = text | {folded(options.id_column or "id"), folded(options.label_column or "label")}
    found = [expected & set(map(folded, row)) for row in rows]
    filled = [sum(1 for cell in row if cell.strip()) for row in rows]
    # The first row that would do; a title is one cell, and later rows are data whatever they hold.
    would_do = (i for i in range(len(rows)) if text <= found[i] and filled[i] > 1)
    best = next(would_do, max(range(len(rows)), key=lambda i: (len(found[i]), filled[i], -i)))
    return best, len(found[best])


def as_text(cell: object) -> str:
    """A typed cell, as a person would write it."""
    if isinstance(cell, str):
        return cell
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, bool | list | dict) else str(cell)


def _joined(cells: list[object], where: str) -> Text:
    lists = [cell for cell in cells if isinstance(cell, list)]
    tokens = [token for cell in lists for token in cell]
    if any(isinstance(value, dict | list | bytes) for value in tokens + [c for c in cells if c not in lists]):
        raise StopsqlError(f"{where}: the text is neither a string nor a list of tokens; check --text-column")
    if not lists:
        return "\n".join(map(as_text, cells))
    return [as_text(token) for cell in cells for token in (cell if isinstance(cell, list) else as_text(cell).split())]

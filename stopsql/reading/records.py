"""What readers yield, and which columns of a table it comes from."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import NamedTuple, Self

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.messages import Wording, option
from stopsql.notes import Reason, some
from stopsql.reading.options import ReadOptions
from stopsql.text.segmenter import UNSPACED

Text = str | list[str]
KEPT = "kept:"  # before the name of a kept column, in a batch
NAME = re.compile(r"[\w.-]{1,30}")
# Three words or more, words and a full stop, or a long stretch of a script without spaces.
SENTENCE = re.compile(rf"\S+\s+\S+\s+\S|\s\S*\w[.!?।؟]$|[{UNSPACED}][。！？，]|[{UNSPACED}]{{16}}")


class Record(NamedTuple):
    text: Text
    row: int | None = None
    name: str | None = None
    label: str | None = None
    continues: bool = False  # the text goes on in the next record
    kept: tuple[object, ...] = ()  # the cells of --keep-column


# A frame has a record's first four columns, and the kept ones. Readers that get frames for free yield those.
Documents = Iterator[Record | pl.DataFrame]
Skip = Callable[[Reason, str], None]  # the reason, and what was skipped


@dataclass(frozen=True)
class Columns:
    """Places in a table's header."""

    text: tuple[int, ...]
    name: int | None
    label: int | None
    kept: tuple[int, ...] = ()
    is_typed: bool = True

    @property
    def used(self) -> list[int]:
        return sorted(place for place in {*self.text, self.name, self.label, *self.kept} if place is not None)

    @classmethod
    def of(cls, header: Sequence[str], options: ReadOptions, where: str, is_header: bool = True) -> Self:
        """`is_header` is false for a table of plain text, whose first row may be data."""

        def place(wanted: str, flag: Wording, is_needed: bool) -> int | None:
            places = [i for i, name in enumerate(header) if name == wanted]
            places = places or [i for i, name in enumerate(header) if folded(name) == folded(wanted)]
            if len(places) > 1:
                raise StopsqlError(f"{where}: {len(places)} columns are named {wanted!r}; rename all but one")
            if is_needed and not places:
                listed = some([repr(name[:40]) for name in header], most=30)
                headless = (
                    ""
                    if is_header or len(header) > 1
                    else t"; if it has no header, use {option('input_format', 'txt')} {option('split', 'line')}"
                )
                raise StopsqlError(
                    t"{where}: no column is named {wanted!r}; choose with {flag} from {listed}{headless}"
                )
            return places[0] if places else None

        name = place(options.id_column or "id", option("id_column"), bool(options.id_column))
        label = place(options.label_column or "label", option("label_column"), bool(options.label_column))
        kept = tuple(place(wanted, option("keep_column"), True) or 0 for wanted in options.keep_column)
        others = [i for i, cell in enumerate(header) if i not in (name, label, *kept) and cell.strip()]
        # Text that stands alone in a first row is likelier a document than a heading.
        is_named = len(others) == 1 and (is_header or len(header) > 1 or NAME.fullmatch(header[0].strip()))
        if not options.text_column and is_named and (is_header or len(others) < len(header) or len(header) == 1):
            return cls((others[0],), name, label, kept, is_header)
        text = (place(wanted, option("text_column"), True) for wanted in options.text_column or ["text"])
        return cls(tuple(i for i in text if i is not None), name, label, kept, is_header)

    def records(self, rows: Iterable[tuple[int, Sequence[object]]], where: str) -> Iterator[Record]:
        first, *more = self.text
        for number, cells in rows:
            text = cells[first]
            if more or not isinstance(text, str):
                text = _joined([cells[i] for i in self.text], f"{where}, row {number}")
            name = None if self.name is None else as_text(cells[self.name])
            label = None if self.label is None else as_text(cells[self.label])
            kept = tuple(cells[i] if self.is_typed else cells[i] or None for i in self.kept) if self.kept else ()
            yield Record(text, number, name, label, False, kept)


def ignore(reason: Reason, what: str) -> None:
    """For readers whose skipped rows need no accounting."""


def folded(name: str) -> str:
    return name.strip().casefold()


def text_names(options: ReadOptions) -> set[str]:
    return {folded(name) for name in options.text_column or ["text"]}


def header_row(rows: Sequence[Sequence[str]], names: Collection[str]) -> tuple[int, int]:
    """Which row is the header, and how many of these names it has. Titles may stand above it, but no row as wide."""
    widths = [max((place for place, cell in enumerate(row, 1) if cell.strip()), default=0) for row in rows]
    widest_above = list(accumulate(widths, max, initial=0))
    candidates = [place for place, width in enumerate(widths) if width > widest_above[place]] or [0]
    found = {place: len(set(names) & set(map(folded, rows[place]))) for place in candidates}
    # Without a name to go by, the header is as wide as most rows are.
    usual = max(Counter(filter(None, widths)).items(), key=lambda item: (item[1], item[0]), default=(0, 0))[0]
    best = max(candidates, key=lambda place: (found[place], widths[place] >= usual, found[place] and place, -place))
    return best, found[best]


def expected_names(options: ReadOptions) -> set[str]:
    return text_names(options) | {folded(options.id_column or "id"), folded(options.label_column or "label")}


def are_sentences(items: Iterable[str]) -> bool:
    """A token may be two or three words, as in Vietnamese, but few are."""
    looks = [bool(SENTENCE.search(item)) for item in islice(filter(None, items), 5000)]
    return sum(looks) > len(looks) / 4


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
        raise StopsqlError(t"{where}: the text is neither a string nor a list of tokens; check {option('text_column')}")
    if not lists:
        return "\n".join(map(as_text, cells))
    return [as_text(token) for cell in cells for token in (cell if isinstance(cell, list) else as_text(cell).split())]

"""Rows as aligned text, for people."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import polars as pl

LEFT_TO_RIGHT = "\u200e"


def table(rows: pl.DataFrame, on_terminal: bool = False) -> str:
    return "".join(table_blocks([rows], on_terminal))


def table_blocks(batches: Iterable[pl.DataFrame], on_terminal: bool = False) -> Iterator[str]:
    """On a terminal, direction marks keep right-to-left words from trading places with their neighbours."""
    widest: dict[str, int] = {}  # a later batch may widen a column
    for number, rows in enumerate(batches):
        columns = []
        for column in rows:
            cells = [*([] if number else [column.name]), *map(_cell, column.to_list())]
            widths = list(map(_width, cells))
            widest[column.name] = max(widest.get(column.name, 0), *widths)
            padded = zip(cells, (" " * (widest[column.name] - width) for width in widths), strict=True)
            if column.dtype.is_numeric():
                columns.append([padding + cell for cell, padding in padded])
            else:
                mark = LEFT_TO_RIGHT if on_terminal and not all(map(str.isascii, cells)) else ""
                columns.append([cell + mark + padding for cell, padding in padded])
        lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
        yield "".join(f"{LEFT_TO_RIGHT if on_terminal and not line.isascii() else ''}{line}\n" for line in lines)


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

"""Cleans the text of JSON Lines in place: every other byte of a line stays."""

import json
from collections.abc import Callable, Collection

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.reading.batches import without_surrogates
from stopsql.reading.json_cursor import Cursor
from stopsql.reading.records import folded


def clean_lines(
    rows: list[tuple[int, str]], keys: Collection[str], remove: Callable[[pl.Series], pl.Series], where: str
) -> bytes:
    """`keys` are folded."""
    parts: list[str] = []
    texts: dict[int, object] = {}  # by the part that holds them
    for number, line in rows:
        cursor, copied = Cursor([line], len(line)), 0
        try:
            for key in cursor.keys() if cursor.peek() else []:
                cursor.peek()
                start, value = cursor.place, cursor.value()
                if folded(key) in keys and line[start] in '"[':
                    if not isinstance(value, str) and not all(isinstance(token, str | None) for token in value):
                        raise ValueError("its text is neither a string nor a list of tokens")
                    texts[len(parts) + 1] = without_surrogates(value)
                    parts += [line[copied:start], line[start : cursor.place]]
                    copied = cursor.place
        except (ValueError, RecursionError) as error:
            raise StopsqlError(f"{where}, row {number}: not a JSON record ({error}); mend the row") from None
        parts.append(line[copied:])

    for kind, dtype in [(str, pl.String()), (list, pl.List(pl.String))]:
        if alike := {place: text for place, text in texts.items() if isinstance(text, kind)}:
            for place, cleaned in zip(alike, remove(pl.Series([*alike.values()], dtype=dtype)).to_list(), strict=True):
                if cleaned != alike[place]:
                    parts[place] = json.dumps(cleaned, ensure_ascii=False, separators=(",", ":"))
    return "".join(parts).encode()

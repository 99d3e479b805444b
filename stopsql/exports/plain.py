"""Files for no engine in particular."""

from collections.abc import Callable
from pathlib import Path

from stopsql import output
from stopsql.exports.words import Export, Words, lines


def txt(words: Words, path: Path | None) -> Export:
    rows = words.lower_cased()
    return Export(
        rows, path, lines(rows), "One spelling a line, in UTF-8: match it against lower-cased tokens." if path else ""
    )


def rows_as(format: str) -> Callable[[Words, Path | None], Export]:
    def target(words: Words, path: Path | None) -> Export:
        rows = words.lower_cased()
        content = output.TEXT_FORMATS[format](rows) if format in output.TEXT_FORMATS else rows
        usage = "A row per spelling: match the column `spelling` against lower-cased tokens." if path else ""
        return Export(rows, path, content, usage, format=format)

    return target

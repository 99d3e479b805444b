"""Files for no engine in particular."""

from pathlib import Path

from stopsql.exports.words import Export, Words, lines


def txt(words: Words, path: Path | None) -> Export:
    rows = words.lower_cased()
    return Export(
        rows, path, lines(rows), "One spelling a line, in UTF-8: match it against lower-cased tokens." if path else ""
    )


def rows(words: Words, path: Path | None) -> Export:
    spellings = words.lower_cased()
    usage = "A row per spelling: match the column `spelling` against lower-cased tokens." if path else ""
    return Export(spellings, path, spellings, usage)


def terms(words: Words, path: Path | None) -> Export:
    usual = words.usual()
    return Export(usual, path, lines(usual))

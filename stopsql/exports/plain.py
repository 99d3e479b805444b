"""Files for no engine in particular."""

from pathlib import Path

import polars as pl

from stopsql.explaining.languages import shares
from stopsql.exports.words import Export, Words, lines
from stopsql.text.profiles import profile
from stopsql.text.terms import INVISIBLE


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
    """For people to read: each term once, as the corpus usually writes it in mid-sentence."""
    written = words.lower_cased(words.db.frame_of_step("usual_spellings", listed_terms=words.listed))
    spelling = pl.col("spelling").str.replace_all(f"[{INVISIBLE}]", "")
    capitalised = [word for code in shares(words.db) for word in profile(code).capitalised.split()]
    with_capital = spelling.str.head(1).str.to_uppercase() + spelling.str.slice(1)
    rows = written.unique("term", keep="first", maintain_order=True).with_columns(
        spelling=pl.when(pl.col("term").is_in(capitalised)).then(with_capital).otherwise(spelling)
    )
    return Export(rows, path, lines(rows))

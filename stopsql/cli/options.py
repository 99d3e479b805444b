"""The options that several commands share, and how rows are shown."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import stopsql
from stopsql.errors import UsageError
from stopsql.notes import log
from stopsql.ranking.methods import DEFAULT_POOL, METHODS, VOTERS
from stopsql.reading.kinds import ARCHIVES, FORMATS

if TYPE_CHECKING:
    import polars as pl


class RowFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def _lasting(path: Path | None) -> Path | None:
    if path and str(path) == ":memory:" and not path.exists():
        raise UsageError("--db :memory: would be gone when the command ends; name a file")
    return path


Db = Annotated[
    Path | None,
    Option("--db", metavar="FILE", callback=_lasting, help="The corpus. [default: $STOPSQL_DB, else stopsql.duckdb]"),
]
Format = Annotated[RowFormat | None, Option(help="How to print rows. Only table rounds numbers. [default: table]")]
Output = Annotated[
    Path | None,
    Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write to a .csv, .tsv, .json, .jsonl, .parquet, .xlsx or .txt.",
    ),
]

Method = Annotated[str | None, Option(metavar="NAME", help=f"One of {', '.join(METHODS)}. [default: alajmi]")]
Voters = Annotated[
    str | None, Option(metavar="A,B:asc", help=f"Hold a Borda vote of your own among {', '.join(VOTERS)}.")
]
Pool = Annotated[
    int | None,
    Option(
        metavar="N",
        help=f"Vote among the N most frequent terms. [default: {DEFAULT_POOL} where a method needs it]",
    ),
]
MinFrequency = Annotated[int, Option(metavar="N", help="Leave out terms that occur fewer than N times.")]
Top = Annotated[
    int | None,
    Option(metavar="N", help="At most N terms, besides words marked stop. [default: all that pass the screen]"),
]
NoScreen = Annotated[
    bool, Option("--no-screen", help="Ignore the verdicts and take the ranking's top 100. Decisions still apply.")
]
FOR_WHAT = "A list for search keeps the corpus's subjects. One for topics adds negations, doubtful words and filler."
Purpose = Annotated[str, Option("--for", metavar="general|search|topics", help=FOR_WHAT)]
Where = Annotated[
    str | None, Option(metavar="SQL", help="Use only the documents that meet this condition, such as label = 'sport'.")
]
Queries = Annotated[
    Path | None, Option(metavar="FILE", help="Queries: one on each line, a table, TREC topics, or BEIR's.")
]
Qrels = Annotated[Path | None, Option(metavar="FILE", help="Relevance judgements: TREC, BEIR, or a TSV with a header.")]

Memory = Annotated[str, Option(metavar="SIZE", help="The budget for the whole process.")]
Sources = Annotated[list[str], Argument(metavar="SOURCE...", help="Files, folders, quoted globs, or - for stdin.")]
TextColumn = Annotated[
    list[str] | None, Option(metavar="NAME", help="The column of text, or a path such as a.b. Repeat it for several.")
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="For files with no byte-order mark, such as cp1256. [default: utf-8]"),
]
InputFormat = Annotated[
    str | None,
    Option("--as", metavar="FORMAT", help=f"Read as one of {', '.join([*FORMATS, *ARCHIVES])}."),
]


def show(
    rows: pl.DataFrame | Iterable[pl.DataFrame],
    corpus: stopsql.Corpus,
    format: RowFormat | None,
    path: Path | None,
    inputs: Iterable[object] = (),
) -> None:
    import polars as pl

    from stopsql.lists.overwriting import refuse_overwrite
    from stopsql.output import formats, tables

    batches = [rows] if isinstance(rows, pl.DataFrame) else rows
    if path:
        refuse_overwrite([path], corpus.path, inputs)
        formats.write_rows(batches, path, format)
        return
    is_table = format in (None, RowFormat.table)
    for block in (
        tables.table_blocks(batches, sys.stdout.isatty()) if is_table else formats.TEXT_FORMATS[str(format)](batches)
    ):
        emit(block)


def show_facts(facts: pl.DataFrame, corpus: stopsql.Corpus, format: RowFormat | None, path: Path | None) -> None:
    """As a table, facts read better under their sections' headings."""
    from stopsql.output.tables import sections

    if path or format not in (None, RowFormat.table):
        show(facts, corpus, format, path)
    else:
        emit(sections(facts, on_terminal=sys.stdout.isatty()))


def emit(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


@contextmanager
def notes_last() -> Iterator[None]:
    """Holds the notes back until the rows are out, so that a conclusion is the last thing on the screen."""
    held: list[logging.LogRecord] = []

    def hold(record: logging.LogRecord) -> bool:
        if not (comes_first := hasattr(record, "comes_first")):
            held.append(record)
        return comes_first

    log.addFilter(hold)
    try:
        yield
    finally:
        log.removeFilter(hold)
        for record in held:
            log.handle(record)

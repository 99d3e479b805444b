"""The options that several commands share, and how rows are shown."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import stopsql
from stopsql.ranking.methods import DEFAULT_POOL, METHODS, VOTERS

if TYPE_CHECKING:
    import polars as pl


class RowFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


Db = Annotated[
    Path | None,
    Option("--db", metavar="FILE", help="The corpus. [default: $STOPSQL_DB, else stopsql.duckdb]"),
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

Sources = Annotated[list[str], Argument(metavar="SOURCE...", help="Files, folders, quoted globs, or - for stdin.")]
TextColumn = Annotated[list[str] | None, Option(metavar="NAME", help="The column of text. Repeat it for several.")]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="For files with no byte-order mark, such as cp1256. [default: utf-8]"),
]
InputFormat = Annotated[
    str | None,
    Option("--as", metavar="FORMAT", help="Read as txt, md, html, csv, tsv, json, jsonl, parquet or xlsx."),
]


def show(
    rows: "pl.DataFrame",
    corpus: "stopsql.Corpus",
    format: RowFormat | None,
    path: Path | None,
    inputs: Iterable[object] = (),
) -> None:
    from stopsql import output

    if path:
        output.refuse_overwrite([path], corpus.path, inputs)
        output.write_rows(rows, path, format)
    elif format in (None, RowFormat.table):
        emit(output.table(rows, on_terminal=sys.stdout.isatty()))
    else:
        emit(output.TEXT_FORMATS[str(format)](rows))


def emit(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()

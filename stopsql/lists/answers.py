"""Reads a filled review sheet."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

import polars as pl

from stopsql.errors import StopsqlError, UsageError
from stopsql.lists import decisions
from stopsql.lists.lookup import look_up, not_a_word
from stopsql.messages import command, option
from stopsql.notes import some
from stopsql.reading.records import folded
from stopsql.reading.streams import single_file
from stopsql.reading.tables import Table, table_of, tables
from stopsql.store import Database
from stopsql.store.seeds import bases

COLUMNS = ("term", "decision")


def refuse_losing(db: Database, path: Path, only_our_sheets: bool) -> None:
    """A file that is about to be overwritten may hold a reader's work."""
    if not path.stat().st_size or (only_our_sheets and not _is_our_sheet(path)):
        return
    with suppress(StopsqlError):
        if not len(decisions.changes(db, read(db, path, None)[0])):
            return
    apply = command("review", option("apply"), in_shell="{}")
    raise UsageError(
        t"{path} may hold decisions that were not applied; use {apply}, or give {option('output')} another name"
    )


def _is_our_sheet(path: Path) -> bool:
    """And not a saved copy of the decisions, which is meant to be written again. Its headings are ASCII."""
    with suppress(StopsqlError), ExitStack() as cleanup:
        headers = (set(map(folded, table.header)) for table in tables(single_file(path, cleanup), COLUMNS, "latin-1"))
        return any({*COLUMNS, "verdict", "reason"} <= header or {*COLUMNS, "example_1"} <= header for header in headers)
    return False


def read(db: Database, sheet: object, encoding: str | None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The decisions of a filled sheet, if every one of them is clear; and the terms that its reader has seen."""
    with ExitStack() as cleanup:
        if isinstance(sheet, str | os.PathLike):
            rows = _rows_of(tables(single_file(sheet, cleanup), COLUMNS, encoding), name := os.fspath(sheet))
        else:
            rows = _rows_of([table_of(sheet, COLUMNS, name := "the sheet")], name)
    answers = rows.filter("is_answered")
    words = answers.hstack(look_up(db, answers["given"].to_list()))
    problems = []
    for row in words.with_columns(rivals=pl.col("decision").n_unique().over("term")).iter_rows(named=True):
        if not row["decision"]:
            problems.append(f"row {row['row']}: the verdict or the reason was edited, but the decision is empty")
        elif row["decision"] not in decisions.CHOICES:
            problems.append(f"row {row['row']}: {row['decision']!r} is not stop, keep, negation or clear")
        elif row["term"] is None:
            problems.append(f"row {row['row']}: {not_a_word(row['word'], row['parts'])}")
        elif row["rivals"] > 1:
            problems.append(f"row {row['row']}: another row decides {row['term']} differently")
    if problems:
        raise StopsqlError(
            f"{name}, {some(problems, most=5)}; nothing was applied, so mend the sheet and apply it again"
        )
    # A reader who stopped halfway has not seen the rows below the last answer.
    seen = rows.filter(pl.col("row") <= answers["row"].max()) if len(answers) else rows
    return words, look_up(db, seen["given"].to_list()).select("term").drop_nulls()


def _rows_of(found: Iterable[Table], where: str) -> pl.DataFrame:
    verdict_of_basis = dict(bases().select("basis", "verdict").iter_rows())
    answers, is_sheet = [], False
    for table in found:
        if None not in (table.place([name]) for name in COLUMNS):
            is_sheet = True
            for number, cells in table.rows:
                row = dict(zip(map(folded, table.header), map(str.strip, cells), strict=False))
                is_answered = bool(row["decision"]) or _is_written_in(row, verdict_of_basis)
                answers.append((number, row["term"], row["decision"].lower(), row.get("reason") or None, is_answered))
    if not is_sheet:
        mark = command("mark", option("file"), in_shell="`stopsql {}`")
        raise StopsqlError(t"{where}: has no columns named term and decision; for a plain list, use {mark}")
    schema = {"row": pl.Int64, "given": pl.String, "decision": pl.String, "reason": pl.String}
    schema["is_answered"] = pl.Boolean
    return pl.DataFrame(answers, schema, orient="row")


def _is_written_in(row: dict[str, str], verdict_of_basis: dict[str, str]) -> bool:
    """Whether the reader answered beside the decision column: in the reason, or over the verdict."""
    if row.get("basis") in verdict_of_basis and "verdict" in row:
        printed = row.get("earlier_decision") or verdict_of_basis[row["basis"]]
        if row["verdict"].lower() != ("review" if printed == "negation" else printed):
            return True
    return bool(row.get("reason"))

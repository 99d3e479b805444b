"""The sheet that a native reader fills in, and its way back."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import polars as pl

from stopsql import output, store
from stopsql.errors import StopsqlError, UsageError
from stopsql.lists import decisions, stop_list
from stopsql.lists.lookup import look_up, not_a_word
from stopsql.notes import counted, log, some
from stopsql.reading import delimited, excel
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import folded, header_row, ignore
from stopsql.reading.streams import single_file
from stopsql.screen.scoring import draw_sample
from stopsql.store import Database

EXAMPLES = 3
GUIDE = [
    "Each row of the first sheet is a word. The examples show it in [brackets]; # stands for a number.",
    "A stop word is one that a search or a topic model can do without: the, of, which.",
    "The verdict is the computer's guess. Look hardest at the rows where it says review.",
    "In the yellow decision column, choose stop to remove a word, or keep to leave it in.",
    "Leave the cell empty to accept the verdict. A word that stays at review is kept.",
    "Choose clear to take back an earlier decision.",
    "You may give a reason, sort the rows, and add rows for words that are missing.",
    "Save the file as a workbook (.xlsx), and send it back.",
]
VERDICT_OF_BASIS = {"high score": "stop", "low score": "keep", "not judged": "keep"}
FORMULA_START = r"[=+\-@\t\r]"


def sheet(db: Database, top: int) -> pl.DataFrame:
    """The decision column is empty, so that an old sheet never undoes a newer decision."""
    stop_list.note_sample(db, "The verdicts and examples")
    words = db.step("lists/for_review", top=top)
    db.hold(wanted=words.select("term"))
    draw_sample(db)
    examples = db.step("explaining/contexts", lines=EXAMPLES).group_by("term").agg("line")
    return words.join(examples, on="term", how="left", maintain_order="left").select(
        "term",
        "verdict",
        pl.lit(None, pl.String).alias("decision"),
        pl.lit(None, pl.String).alias("reason"),
        *(pl.col("line").list.get(i, null_on_oob=True).alias(f"example_{i + 1}") for i in range(EXAMPLES)),
        pl.exclude("term", "verdict", "line"),
    )


def write(rows: pl.DataFrame, path: Path, database: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise UsageError(f"{path}: a review sheet is .xlsx or .csv")
    output.refuse_overwrite([path], database)
    _refuse_losing_answers(path, database)
    if path.suffix.lower() == ".csv":
        # Excel needs the mark to read UTF-8, and the apostrophe to leave =1+1 alone.
        guarded = rows.with_columns(pl.col(str).str.replace(f"^({FORMULA_START})", "'$1"))
        output.write_text(guarded.write_csv(include_bom=True), path)
    else:
        _write_workbook(rows, path)
    log.info(
        f"Wrote {counted(len(rows), 'word')}. Once it is filled in: stopsql review --apply {shlex.quote(str(path))}"
    )


def _refuse_losing_answers(path: Path, database: Path) -> None:
    """A sheet that is there already may hold a reader's work."""
    if path.is_file() and path.stat().st_size:
        with store.reading(database) as db:
            try:
                db.hold(marks=decisions.marks(read(db, path, None)))
                is_applied = not len(db.step("lists/changes"))
            except StopsqlError:
                is_applied = False
        if not is_applied:
            raise UsageError(f"{path} may hold decisions that were not applied; use --apply, or give -o another name")


def _write_workbook(rows: pl.DataFrame, path: Path) -> None:
    with output.replacing(path) as partial, output.workbook(rows, partial) as (workbook, words):
        answer = workbook.add_format({"bg_color": "#FFF6C8", "border": 1, "border_color": "#DDDDDD", "num_format": "@"})
        words.set_column(0, 0, 18, workbook.add_format({"bold": True, "font_size": 13, "num_format": "@"}))
        words.set_column(1, 1, 10)
        words.set_column(2, 2, 12, answer)
        words.set_column(3, 3, 20, answer)
        words.set_column(4, 3 + EXAMPLES, 70)
        words.set_column(4 + EXAMPLES, rows.width - 1, 20)
        words.freeze_panes(1, 3)
        hint = {
            "input_title": "stop or keep?",
            "input_message": "Leave empty to accept the verdict. See the next sheet.",
        }
        words.data_validation(1, 2, len(rows) + 500, 2, {"validate": "list", "source": [*decisions.CHOICES], **hint})
        workbook.add_worksheet("How to fill this in").write_column(0, 0, GUIDE)


def read(db: Database, path: str | os.PathLike[str], encoding: str | None) -> pl.DataFrame:
    """The decisions of a filled sheet, if every one of them is clear."""
    answers = answers_in(path, encoding)
    words = answers.hstack(look_up(db, answers["given"].to_list()))
    words = words.with_columns(pl.col("reason").str.replace(f"^'({FORMULA_START})", "$1").replace("", None))
    problems = []
    for row in words.with_columns(rivals=pl.col("decision").n_unique().over("term")).iter_rows(named=True):
        if not row["decision"]:
            problems.append(f"row {row['row']}: the verdict or the reason was edited, but the decision is empty")
        elif row["decision"] not in decisions.CHOICES:
            problems.append(f"row {row['row']}: {row['decision']!r} is not stop, keep or clear")
        elif row["term"] is None:
            problems.append(f"row {row['row']}: {not_a_word(row['word'], row['parts'])}")
        elif row["rivals"] > 1:
            problems.append(f"row {row['row']}: another row decides {row['term']} differently")
    if problems:
        raise StopsqlError(
            f"{path}, {some(problems, most=5)}; nothing was applied, so mend the sheet and apply it again"
        )
    return words


def answers_in(path: str | os.PathLike[str], encoding: str | None) -> pl.DataFrame:
    """The rows that the reader has answered."""
    options = ReadOptions(text_column=("term", "decision"), encoding=encoding)
    answers, is_sheet = [], False
    with ExitStack() as cleanup:
        for header, rows in _tables(single_file(path, cleanup), options):
            names = list(map(folded, header))
            if "term" in names and "decision" in names:
                is_sheet = True
                if max(map(names.count, ["term", "decision"])) > 1:
                    raise StopsqlError(f"{path}: two columns are named term, or decision; remove one")
                for number, cells in rows:
                    row = dict(zip(names, map(str.strip, cells), strict=False))
                    word = re.sub(f"^'(?={FORMULA_START})", "", row["term"])
                    if row["decision"] or _is_written_in(row):
                        answers.append((number, word, row["decision"].lower(), row.get("reason", "")))
    if not is_sheet:
        raise StopsqlError(f"{path}: has no columns named term and decision; for a plain list, use mark --stop --file")
    schema = {"row": pl.Int64, "given": pl.String, "decision": pl.String, "reason": pl.String}
    return pl.DataFrame(answers, schema, orient="row")


def _is_written_in(row: dict[str, str]) -> bool:
    """Whether the reader answered beside the decision column: in the reason, or over the verdict."""
    if row.get("basis") and "verdict" in row:
        printed = row.get("earlier_decision") or VERDICT_OF_BASIS.get(row["basis"], "review")
        if row["verdict"].lower() != printed:
            return True
    return bool(row.get("reason"))


def _tables(file: File, options: ReadOptions) -> Iterator[tuple[list[str], delimited.Rows]]:
    if file.format == "xlsx":
        for _, rows in excel.sheets(file, options):
            header, _ = header_row(rows[: delimited.HEADER_WITHIN], options)
            yield rows[header], enumerate(rows[header + 1 :], header + 2)
    elif table := delimited.Table.open(file, options):
        yield table.header, table.rows(ignore)

"""The sheet that a native reader fills in."""

from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.errors import UsageError
from stopsql.lists import answers, decisions, stop_list
from stopsql.lists.overwriting import refuse_overwrite
from stopsql.messages import command, option
from stopsql.notes import counted, log
from stopsql.output.files import replacing, write_text
from stopsql.output.formats import workbook
from stopsql.output.formulas import guarded
from stopsql.store import Database

EXAMPLES = 3
GUIDE = [
    "Each row of the first sheet is a word. The examples show it in [brackets]; # stands for a number.",
    "A stop word is one that a search or a topic model can do without: the, of, which.",
    "A negation is a word such as not, never or without. To remove one would reverse what a sentence says.",
    "The verdict is the computer's guess. The words that it is unsure of come first, the likeliest at the top.",
    "The English word is a guess too, made from translated sentences.",
    "In the yellow decision column, choose stop to remove a word, keep to leave it in, or negation.",
    "Leave the cell empty to accept the verdict. A word that stays at review is kept.",
    "Choose clear to take back an earlier decision.",
    "You may give a reason, sort the rows, and add rows for words that are missing.",
    "You may stop at any row. The next sheet learns from your answers, and carries on from there.",
    "Save the file as a workbook (.xlsx), and send it back.",
]
ABOUT_NEGATIONS = "negation?"  # a question of sql/review/for_review.sql
NEGATIONS_FIRST = (
    "The negations of this language are unknown, and the list may hold some. So the sheet starts with {}: "
    "answer negation for any that means not, no or never, and add a row for each other negation that you know."
)


def sheet(db: Database, top: int) -> pl.DataFrame:
    """The decision column is empty, so that an old sheet never undoes a newer decision."""
    stop_list.note_sample(db, "The verdicts and examples")
    words = db.frame_of_step("for_review", top=top)
    if request := _request(words):
        log.warning(request)
    examples = db.frame_of_step("contexts", wanted=words.select("term"), lines=EXAMPLES, is_searched=False)
    examples = examples.group_by("term").agg("line")
    return words.join(examples, on="term", how="left", maintain_order="left").select(
        "term",
        "verdict",
        pl.lit(None, pl.String).alias("decision"),
        pl.lit(None, pl.String).alias("reason"),
        "in_english",
        *(pl.col("line").list.get(i, null_on_oob=True).alias(f"example_{i + 1}") for i in range(EXAMPLES)),
        pl.exclude("term", "verdict", "in_english", "line"),
    )


def _request(rows: pl.DataFrame) -> str | None:
    suspects = len(rows.filter(question=ABOUT_NEGATIONS))
    return NEGATIONS_FIRST.format(counted(suspects, "common word")) if suspects else None


def write(rows: pl.DataFrame, path: Path, database: Path) -> None:
    refuse_overwrite([path], database)
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise UsageError(f"{path}: a review sheet is .xlsx or .csv")
    if path.is_file():
        with store.reading(database, only_facts=True) as db:
            answers.refuse_losing(db, path, only_our_sheets=False)
    if path.suffix.lower() == ".csv":
        write_text(guarded(rows).write_csv(include_bom=True), path)  # Excel needs the mark to read UTF-8
    else:
        _write_workbook(rows, path)
    apply = command("review", option("apply", str(path)), in_shell="stopsql {}")
    log.info(t"Wrote {counted(len(rows), 'word')}. Once it is filled in: {apply}")


def _write_workbook(rows: pl.DataFrame, path: Path) -> None:
    with replacing(path) as partial, partial.open("wb") as file, workbook(rows, file) as (book, words):
        answer = book.add_format({"bg_color": "#FFF6C8", "border": 1, "border_color": "#DDDDDD", "num_format": "@"})
        words.set_column(0, 0, 18, book.add_format({"bold": True, "font_size": 13, "num_format": "@"}))
        words.set_column(1, 1, 10)
        words.set_column(2, 2, 12, answer)
        words.set_column(3, 3, 20, answer)
        words.set_column(4, 4, 12)
        words.set_column(5, 4 + EXAMPLES, 70)
        words.set_column(5 + EXAMPLES, rows.width - 1, 20)
        words.freeze_panes(1, 3)
        suspects, request = len(rows.filter(question=ABOUT_NEGATIONS)), _request(rows)
        for first, last, title in [
            (1, suspects, "Is it a negation?"),
            (suspects + 1, len(rows) + 500, "stop or keep?"),
        ]:
            hint = {"input_title": title, "input_message": "Leave empty to accept the verdict. See the next sheet."}
            if first <= last:
                words.data_validation(first, 2, last, 2, {"validate": "list", "source": [*decisions.CHOICES], **hint})
        book.add_worksheet("How to fill this in").write_column(0, 0, [request, *GUIDE] if request else GUIDE)

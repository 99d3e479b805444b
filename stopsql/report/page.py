"""Gathers the report's facts, and fills the page."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from stopsql import __version__, selecting
from stopsql.errors import UsageError
from stopsql.explaining.info import warnings
from stopsql.explaining.languages import name_of, shares
from stopsql.lists import stop_list
from stopsql.notes import log
from stopsql.output.files import refuse_overwrite, write_text
from stopsql.ranking import election
from stopsql.ranking.methods import Ballot
from stopsql.report import charts, recipe
from stopsql.store import Database
from stopsql.store.layouts import OnlySampleError
from stopsql.text.settings import Settings

if TYPE_CHECKING:
    from stopsql.evaluation.results import Results

COMPARED = ["alajmi", "puri", "zou", "frequency", "document-entropy", "dispersion", "grammar"]
TOP = 100


def write(
    database: Path,
    path: Path,
    options: stop_list.ListOptions,
    is_evaluated: bool,
    queries: str | os.PathLike[str] | None,
    qrels: str | os.PathLike[str] | None,
) -> pl.DataFrame:
    refuse_overwrite([path], database, [queries, qrels])
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{path}: the report is a web page; end its name in .html")
    choice, evaluation = stop_list.Choice.of(**options), None
    with selecting.documents(database, choice.where) as db:
        if is_evaluated or queries or qrels:
            from stopsql.evaluation.evaluate import evaluate

            evaluation = evaluate(
                db, {} if choice == stop_list.Choice(where=choice.where) else {"this list": choice}, queries, qrels
            )
        html, listed = _page(db, database, options, evaluation)
    write_text(html, path)
    log.info(f"Wrote {path}.")
    return listed


def _page(
    db: Database, database: Path, options: stop_list.ListOptions, evaluation: "Results | None"
) -> tuple[str, pl.DataFrame]:
    """The HTML, and the list that it defends."""
    choice = stop_list.Choice.of(**options)
    election.check(db, choice.ballot)
    terms, size = db.frame_of_step("reported_terms", **choice.arguments()), db.frame_of_step("size").row(0, named=True)
    listed = terms.filter("is_listed").select("rank", "term")
    stop_list.note_doubts(db, choice, len(listed))
    in_table = (
        pl.col("is_listed") | (pl.col("rank") <= TOP) | (pl.col("verdict") != "keep") | pl.col("decision").is_not_null()
    )
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    html = environment.get_template("page.html").render(
        name=database.stem,
        version=__version__,
        content_hash=db.frame_of_step("content_hash").item(),
        size=size,
        settings=Settings.stored(db.settings()),
        labels=db.rows("select label, documents from labels order by documents desc, label"),
        warnings=[text for _, text in warnings(db, size)],
        choice=choice,
        languages=list(map(name_of, shares(db))),
        bases=set(terms["basis"].str.split(":").list.first()),
        listed=listed["term"].to_list(),
        removed=terms.filter("is_listed")["frequency"].sum() / size["tokens"],
        decided=terms["decision"].count(),
        terms=terms.filter(in_table).to_dicts(),
        agreement=_agreement(db),
        evaluation=evaluation,
        commands=list(recipe.commands(db, database.resolve().parent, options)),
        figures={
            "scores": charts.scores(terms),
            "zipf": charts.zipf(db.frame_of_step("zipf")),
            "removal": charts.removal(terms, size["tokens"]),
        },
        plotly=get_plotlyjs(),
    )
    return html, listed


def _agreement(db: Database) -> dict[str, list[float]]:
    """For each pair of methods, the share of their first terms that they have in common."""
    firsts = {}
    for method in COMPARED:
        with suppress(OnlySampleError):
            firsts[method] = set(election.rank(db, Ballot.of(method), TOP)["term"])
    return {method: [len(own & other) / len(own) for other in firsts.values()] for method, own in firsts.items()}

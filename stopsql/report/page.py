"""Gathers the report's facts, and fills the page."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from stopsql import __version__, selecting, store
from stopsql.errors import UsageError
from stopsql.explaining.info import warnings
from stopsql.exports.words import Words
from stopsql.lists import election, stop_list
from stopsql.lists.languages import shares
from stopsql.lists.overwriting import refuse_overwrite
from stopsql.messages import worded
from stopsql.notes import counted, in_prose, log
from stopsql.output.files import write_text
from stopsql.ranking.methods import Ballot
from stopsql.report import charts, recipe, words
from stopsql.store import Database
from stopsql.store.layouts import OnlySampleError
from stopsql.text.languages import name_of
from stopsql.text.terms import APOSTROPHES

if TYPE_CHECKING:
    from stopsql.evaluation.results import Results

COMPARED = ["alajmi", "puri", "zou", "frequency", "document-entropy", "dispersion", "grammar"]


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
    with store.reading(database) as whole:
        rebuilding = recipe.of(whole, database.resolve().parent, options)
        loads = {
            "readings": [json.loads(text) for (text,) in whole.rows("select distinct options from sources order by 1")],
            "dropped": whole.value("select count(*) from stopsql_dropped"),
        }
        with selecting.among(whole, database, choice.where) as db:
            if is_evaluated or queries or qrels:
                from stopsql.evaluation.evaluate import evaluate

                evaluation = evaluate(db, {"this list": choice}, queries, qrels)
            facts, listed = _facts(db, database.stem, choice, evaluation)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    environment.globals.update(counted=counted, in_prose=in_prose, worded=worded)
    write_text(environment.get_template("page.html").render(**facts, **loads, recipe=rebuilding), path)
    log.info(f"Wrote {path}.")
    return listed


def _facts(
    db: Database, name: str, choice: stop_list.Choice, evaluation: Results | None
) -> tuple[dict[str, Any], pl.DataFrame]:
    """What the page says, and the list that it defends."""
    election.check(db, choice.ballot)
    terms, size = db.frame_of_step("reported_terms", **choice.arguments()), db.frame_of_step("size").row(0, named=True)
    spelt = Words(db, terms.select("rank", "term"), name)
    terms = terms.join(spelt.usual().drop("rank"), on="term", maintain_order="left")
    listed = terms.filter("is_listed")
    stop_list.note_doubts(db, choice, len(listed))
    facts = {
        "name": name,
        "version": __version__,
        "content_hash": db.frame_of_step("content_hash").item(),
        "size": size,
        "settings": spelt.settings,
        "is_segmented": spelt.is_unspaced,
        "is_sample": db.layout.is_sample,
        "labels": db.rows("select label, documents from labels order by documents desc, label"),
        "warnings": [worded(text).shell for kind, text in warnings(db, size) if choice.screen or kind != "no verdicts"],
        "doubt": db.value("select doubt from screen_evidence"),
        "choice": choice,
        "languages": list(map(name_of, shares(db))),
        "listed": listed["spelling"].to_list(),
        "absent": int((listed["frequency"] == 0).sum()),
        "removed": int(listed["frequency"].sum()) / size["tokens"],
        "words": words.rows(terms, choice),
        "evidence": set(terms["basis"].str.split(":").list.first()),
        "same_letters": spelt.tokenizer.profile.letters | dict.fromkeys(APOSTROPHES + "ʼ", "'"),
        "agreement": list(_agreement(db, choice.ballot, set(listed["term"]))),
        "evaluation": evaluation,
        "charts": {
            "scores": charts.scores(terms),
            "zipf": charts.zipf(db.frame_of_step("zipf")),
            "removal": charts.removal(listed, size["tokens"]),
        },
    }
    return facts, listed.select("rank", "term")


def _agreement(db: Database, ballot: Ballot, listed: set[str]) -> Iterator[tuple[str, float, float]]:
    """Of each method's first terms, the share that this ballot also puts first, and the share that is listed."""

    @cache
    def first_terms(of: Ballot) -> set[str]:
        return set(election.rank(db, of, words.FIRST_RANKED)["term"])

    ours = first_terms(ballot)
    for method in COMPARED:
        with suppress(OnlySampleError):
            theirs = first_terms(Ballot.of(method))
            yield method, len(theirs & ours) / len(theirs), len(theirs & listed) / len(theirs)

from pathlib import Path
from typing import Annotated

from typer import Option

import stopsql
from stopsql.cli.options import (
    Db,
    Encoding,
    Format,
    Method,
    NoScreen,
    Output,
    Purpose,
    Qrels,
    Queries,
    Top,
    Where,
    notes_last,
    show,
)


def evaluate(
    method: Annotated[list[str] | None, Option(metavar="NAME", help="Add a method's list. May be repeated.")] = None,
    top: Annotated[list[int] | None, Option(metavar="N", help="Its length. May be repeated. [default: 100]")] = None,
    screen: Annotated[bool, Option(help="Whether those lists pass through the screen.")] = False,
    lists: Annotated[list[Path] | None, Option("--list", metavar="FILE", help="Add a list. May be repeated.")] = None,
    purpose: Annotated[
        str, Option("--for", metavar="general|search|topics", help="Add that list. With topics, measure topic models.")
    ] = "general",
    topics: Annotated[
        int | None, Option(metavar="N", help="Measure models of N topics. [default: one for each label, else 10]")
    ] = None,
    where: Where = None,
    queries: Queries = None,
    qrels: Qrels = None,
    changes: Annotated[
        Path | None, Option(metavar="FILE", help="Write the queries that each list changes here, not to the screen.")
    ] = None,
    stem: Annotated[bool, Option("--stem", help="Stem with Snowball, after stopping.")] = False,
    lang: Annotated[str | None, Option(metavar="CODE", help="The stemmer's language, if the corpus has none.")] = None,
    sample: Annotated[int, Option(metavar="N", help="Fit models on at most N documents.")] = 5000,
    seed: Annotated[int, Option(metavar="N", help="For the samples, folds and models.")] = 0,
    encoding: Encoding = None,
    format: Format = None,
    output: Output = None,
    db: Db = None,
) -> None:
    """Measure what lists do to size, classifiers, topics and search."""
    corpus = stopsql.Corpus(db)
    with notes_last():
        rows = corpus.evaluate(
            method or (),
            top or (),
            screen=screen,
            lists=lists or (),
            purpose=purpose,
            topics=topics,
            where=where,
            changes=changes,
            queries=queries,
            qrels=qrels,
            stem=stem,
            lang=lang,
            sample=sample,
            seed=seed,
            encoding=encoding,
        )
        show(rows, corpus, format, output, [*(lists or ()), queries, qrels])


def report(
    output: Annotated[Path, Option("-o", "--output", metavar="FILE", help="The page to write.")] = Path("report.html"),
    evaluate: Annotated[bool, Option("--evaluate", help="Include the evaluation.")] = False,
    queries: Queries = None,
    qrels: Qrels = None,
    top: Top = None,
    method: Method = None,
    no_screen: NoScreen = False,
    purpose: Purpose = "general",
    where: Where = None,
    db: Db = None,
) -> None:
    """Write one self-contained page that defends the list."""
    stopsql.Corpus(db).report(
        output,
        evaluate=evaluate,
        queries=queries,
        qrels=qrels,
        top=top,
        method=method,
        screen=not no_screen,
        purpose=purpose,
        where=where,
    )

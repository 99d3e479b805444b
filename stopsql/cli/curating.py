from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import stopsql
from stopsql.cli.options import Db, Encoding, Format, Method, NoScreen, Output, Purpose, Top, Where, show
from stopsql.errors import UsageError


def mark(
    words: Annotated[list[str] | None, Argument(metavar="WORD...", help="In any spelling.")] = None,
    stop: Annotated[bool, Option("--stop", help="Always on the list.")] = False,
    keep: Annotated[bool, Option("--keep", help="Never on the list.")] = False,
    negation: Annotated[bool, Option("--negation", help="Only on the list for topics, as not is.")] = False,
    clear: Annotated[bool, Option("--clear", help="Leave it to the screen again.")] = False,
    reason: Annotated[str | None, Option(metavar="TEXT", help="Why, for whoever reads the list next.")] = None,
    file: Annotated[Path | None, Option("--file", metavar="LIST", help="Take the words from a list.")] = None,
    encoding: Encoding = None,
    format: Format = None,
    db: Db = None,
) -> None:
    """Decide on words. Decisions beat verdicts, and outlive every load."""
    flags = {"stop": stop, "keep": keep, "negation": negation, "clear": clear}
    chosen = [name for name, is_given in flags.items() if is_given]
    if len(chosen) != 1:
        raise UsageError("give one of --stop, --keep, --negation and --clear")
    corpus = stopsql.Corpus(db)
    show(corpus.mark(words or [], chosen[0], reason=reason, file=file, encoding=encoding), corpus, format, None)


def review(
    output: Annotated[Path | None, Option("-o", "--output", metavar="FILE", help="Write a .xlsx or .csv.")] = None,
    apply: Annotated[Path | None, Option(metavar="FILE", help="Record the decisions of a filled sheet.")] = None,
    top: Annotated[int, Option(metavar="N", help="Ask about N undecided words, and show the ranking's first N.")] = 100,
    where: Where = None,
    encoding: Encoding = None,
    format: Format = None,
    db: Db = None,
) -> None:
    """Write a sheet for a native reader, or read it back."""
    corpus = stopsql.Corpus(db)
    rows = corpus.review(output, apply=apply, top=top, where=where, encoding=encoding)
    if not output:
        show(rows, corpus, format, None)


def compare(
    lists: Annotated[list[Path], Argument(metavar="LIST...", help="List files, or other stopsql databases.")],
    top: Top = None,
    method: Method = None,
    no_screen: NoScreen = False,
    purpose: Purpose = "general",
    where: Where = None,
    encoding: Encoding = None,
    format: Format = None,
    output: Output = None,
    db: Db = None,
) -> None:
    """Show the overlap with other lists, and what each lacks."""
    corpus = stopsql.Corpus(db)
    rows = corpus.compare(
        *lists, top=top, method=method, screen=not no_screen, purpose=purpose, where=where, encoding=encoding
    )
    show(rows, corpus, format, output, lists)

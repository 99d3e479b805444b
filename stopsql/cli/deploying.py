from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import stopsql
from stopsql.cli.options import (
    FOR_WHAT,
    Db,
    Encoding,
    InputFormat,
    Memory,
    Method,
    MinFrequency,
    NoScreen,
    Pool,
    Purpose,
    Queries,
    Sources,
    TextColumn,
    Top,
    Voters,
    Where,
    emit,
)
from stopsql.exports import TARGETS

if TYPE_CHECKING:
    from stopsql.lists.stop_list import ListOptions


def export(
    to: Annotated[str | None, Option(metavar="TARGET", help=f"One of {', '.join(TARGETS)}. [default: txt]")] = None,
    output: Annotated[Path | None, Option("-o", "--output", metavar="FILE", help="Write to a file.")] = None,
    check: Annotated[bool, Option("--check", help="Write nothing. Exit 1 if the file would change.")] = False,
    lang: Annotated[str | None, Option(metavar="CODE", help="This language's ready list, with no corpus.")] = None,
    queries: Queries = None,
    smaller_index: Annotated[
        bool, Option("--smaller-index", help="Drop stop words from an engine's index, not only from queries.")
    ] = False,
    top: Top = None,
    method: Method = None,
    voters: Voters = None,
    pool: Pool = None,
    min_frequency: MinFrequency = 1,
    no_screen: NoScreen = False,
    purpose: Annotated[
        str | None,
        Option(
            "--for", metavar="general|search|topics", help=f"{FOR_WHAT} [default: search for an engine, else general]"
        ),
    ] = None,
    where: Where = None,
    db: Db = None,
) -> None:
    """Write the stop list in the form that its target really matches."""
    options: ListOptions = {"top": top, "method": method, "screen": not no_screen, "where": where}
    options |= {"voters": voters, "pool": pool, "min_frequency": min_frequency}
    if purpose is not None:
        options["purpose"] = purpose
    corpus = stopsql.Corpus(db)
    if output or check:
        corpus.export(output, to, check=check, lang=lang, queries=queries, smaller_index=smaller_index, **options)
    else:
        emit(corpus.export_text(to, lang=lang, queries=queries, smaller_index=smaller_index, **options))


def clean(
    sources: Sources,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="OUT", help="A file; for several sources, a folder.")
    ] = None,
    text_column: TextColumn = None,
    clitics: Annotated[bool, Option("--clitics", help="Also remove a listed word behind a proclitic.")] = False,
    top: Top = None,
    method: Method = None,
    no_screen: NoScreen = False,
    purpose: Purpose = "general",
    where: Where = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    memory: Memory = "2GB",
    db: Db = None,
) -> None:
    """Write files again without their stop words."""
    stopsql.Corpus(db).clean(
        *sources,
        output=output,
        text_column=text_column or (),
        clitics=clitics,
        encoding=encoding,
        input_format=input_format,
        memory=memory,
        top=top,
        method=method,
        screen=not no_screen,
        purpose=purpose,
        where=where,
    )

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import stopsql
from stopsql.cli.options import Db, Format, Method, MinFrequency, Output, Pool, Voters, Where, emit, show, show_facts
from stopsql.errors import UsageError


def rank(
    top: Annotated[int, Option(metavar="N", help="How many terms to show.")] = 100,
    method: Method = None,
    voters: Voters = None,
    pool: Pool = None,
    min_frequency: MinFrequency = 1,
    where: Where = None,
    show_sql: Annotated[bool, Option("--show-sql", help="Print the SQL instead of running it.")] = False,
    format: Format = None,
    output: Output = None,
    db: Db = None,
) -> None:
    """Rank the terms by a Borda count."""
    corpus = stopsql.Corpus(db)
    if show_sql:
        if output:
            raise UsageError("--show-sql prints to the screen; send it to a file with >")
        if where is not None:
            raise UsageError("--where counts its documents afresh, which one query cannot show; leave out --show-sql")
        emit(corpus.rank_sql(top, method, voters=voters, pool=pool, min_frequency=min_frequency))
    else:
        show(
            corpus.rank(top, method, where=where, voters=voters, pool=pool, min_frequency=min_frequency),
            corpus,
            format,
            output,
        )


def query(
    sql: Annotated[str | None, Argument(metavar="[SQL]", help="The query. Without it, stdin is read.")] = None,
    file: Annotated[Path | None, Option("--file", metavar="FILE", help="Read the query from a file.")] = None,
    format: Format = None,
    output: Output = None,
    db: Db = None,
) -> None:
    """Run your own SQL on the corpus, read-only."""
    from stopsql.reading.streams import read_small

    if (sql and file) or not (sql or file or not sys.stdin.isatty()):
        raise UsageError("give the SQL once: as an argument, with --file, or on stdin")
    corpus = stopsql.Corpus(db)
    show(corpus.query_batches(sql if sql and sql != "-" else read_small(file or "-")), corpus, format, output, [file])


def info(where: Where = None, format: Format = None, output: Output = None, db: Db = None) -> None:
    """Describe the corpus, and what looks wrong with it."""
    corpus = stopsql.Corpus(db)
    show_facts(corpus.info(where=where), corpus, format, output)


def why(
    word: Annotated[str, Argument(metavar="WORD", help="In any spelling.")],
    where: Where = None,
    format: Format = None,
    output: Output = None,
    db: Db = None,
) -> None:
    """Explain a word's verdict, with figures and context."""
    corpus = stopsql.Corpus(db)
    show_facts(corpus.why(word, where=where), corpus, format, output)

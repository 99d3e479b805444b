"""The user's own SQL."""

import re

import duckdb
import polars as pl

from stopsql.errors import StopsqlError, UsageError, first_line
from stopsql.store import Database

# A read-only connection still lets these write files, the database's own among them.
WRITE_FILES = {"COPY", "COPY_DATABASE", "EXPORT", "ATTACH", "DETACH", "LOAD"}


def query(db: Database, sql: str) -> pl.DataFrame:
    """The rows of the last statement."""
    if any("\ud800" <= character <= "\udfff" for character in sql):
        raise UsageError("the SQL is not valid UTF-8; save it as UTF-8, and give it with --file")
    try:
        statements = db.connection.extract_statements(sql)
        if not statements:
            raise UsageError("no SQL was given")
        if any(statement.type.name in WRITE_FILES for statement in statements):
            raise StopsqlError("query is read-only; write its rows to a file with -o")
        db.run("reset disabled_optimizers")
        result = db.connection.sql(sql)
        return pl.DataFrame() if result is None else _frame(result)
    except duckdb.Error as error:
        if "read-only mode" in str(error):
            raise StopsqlError("query is read-only; change the corpus with `load` and `mark`") from None
        if db.prefix() and re.search("name (documents|tokens|doc_terms) does not exist", str(error)):
            raise StopsqlError("a Spark load keeps only a sample: use sample_documents or sample_tokens") from None
        hints = [line for line in str(error).splitlines() if line.startswith(("Candidate", "Did you"))]
        raise StopsqlError(" ".join([first_line(error), *hints])) from None


def _frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """polars wants distinct names, which a projection gives, and has no type for an interval."""
    result = result.select("*")
    columns = [
        f"#{place}::varchar" if str(dtype) in ("INTERVAL", "BIT", "UUID", "BIGNUM") else f"#{place}"
        for place, dtype in enumerate(result.types, 1)
    ]
    frame = pl.DataFrame(result.select(", ".join(f"{column} as c{place}" for place, column in enumerate(columns))))
    return frame.rename(dict(zip(frame.columns, result.columns, strict=True)))

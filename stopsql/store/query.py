"""The user's own SQL. It may read files, and cannot write one.

A read-only connection protects only the database. So DuckDB's settings are locked, and its file system is switched
off before any statement but those that its own plan shows to be harmless.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import duckdb
import nanoarrow
import polars as pl

from stopsql.errors import StopsqlError, UsageError, cause_of, first_line
from stopsql.interruptions import raise_if_interruption
from stopsql.messages import command, option
from stopsql.store import toolkit
from stopsql.store.database import Database

# The settings that a query may still change. DuckDB never lets a disabled file system be enabled again.
OPEN_SETTINGS = [
    *["disabled_filesystems", "threads", "memory_limit", "preserve_insertion_order", "pivot_limit", "explain_output"],
    *["TimeZone", "Calendar", "default_collation", "default_order", "default_null_order", "integer_division"],
]
# The operators that write a file, and the two that run code which the plan does not show.
NEEDS_SEALING = re.compile(r"COPY_TO_FILE$|^LOAD$|^JSON_EXECUTE_SERIALIZED_SQL$")
ONLY_ATTACHES = re.compile(
    r"""(?ix) \s* attach \s+ (database\s+)? (if\s+not\s+exists\s+)? '([^']|'')*' (\s+ as \s+ (\w+|"[^"]+"))?
    \s* \( \s* (type\s+duckdb\s*,\s*)? read_only (\s+true)? \s* (,\s*type\s+duckdb\s*)? \) [\s;]*"""
)
NOT_IN_POLARS = re.compile(r"\b(INTERVAL|BIT|UUID|BIGNUM|UNION)\b")

Parameters = Sequence[object] | Mapping[str, object]


def matching_documents(db: Database, condition: str) -> pl.DataFrame:
    """`doc_id` and `length`. The condition runs as a query does, so it can only read."""
    sql = f"select distinct doc_id, length from documents where (\n{condition}\n)"
    try:
        if len(db.connection.extract_statements(sql)) > 1:
            raise UsageError("it holds several statements")
        return pl.concat(query(db, sql))
    except (StopsqlError, duckdb.ParserException) as error:
        columns = ", ".join(name for name, *_ in db.rows("describe documents"))
        raise UsageError(
            t"{option('where')} takes a condition such as \"label = 'sport'\", on the columns {columns}: "
            t"{cause_of(error)}"
        ) from None


def query(db: Database, sql: str, parameters: Parameters = ()) -> Iterator[pl.DataFrame]:
    """The rows of the last statement, in at least one frame."""
    if any("\ud800" <= character <= "\udfff" for character in sql):
        raise UsageError(t"the SQL is not valid UTF-8; save it as UTF-8, and give it with {option('file')}")
    if not db.has_stored_derived:
        toolkit.create(db, temporary=True)
    db.execute(f"reset disabled_optimizers; set allowed_configs = {OPEN_SETTINGS}; set lock_configuration = true")
    try:
        statements = db.connection.extract_statements(sql)
        if not statements:
            raise UsageError("no SQL was given")
        for statement in statements:
            values = _values(statement, parameters, is_last=statement is statements[-1])
            if not _is_harmless(db, statement, values):
                db.execute("set disabled_filesystems = 'LocalFileSystem'")
            if statement is not statements[-1]:
                db.connection.execute(statement, values).fetchall()
        result = db.connection.sql(statements[-1].query, params=values)
        yield from [pl.DataFrame()] if result is None else _frames(result)
    except (duckdb.Error, pl.exceptions.PolarsError, RuntimeError) as error:  # the last is how a stream fails
        raise_if_interruption(error)
        raise _explained(db, error) from None


def _values(statement: duckdb.Statement, parameters: Parameters, is_last: bool) -> Parameters | None:
    """Names serve every statement, and a list serves the last."""
    if isinstance(parameters, Mapping):
        return {name: value for name, value in parameters.items() if name in statement.named_parameters} or None
    if isinstance(parameters, str):
        raise UsageError("parameters is a list for ?, or a dict for $name; put a single value in a list")
    return (list(parameters) or None) if is_last else None


def _is_harmless(db: Database, statement: duckdb.Statement, values: Parameters | None) -> bool:
    if ONLY_ATTACHES.fullmatch(statement.query):
        return True
    try:
        plans = db.connection.execute(f"explain (format json) {statement.query}", values).fetchall()
    except duckdb.Error as error:
        # ATTACH, EXPORT, EXPLAIN and PRAGMA have no plan. In any other statement, this is the user's own mistake.
        if isinstance(error, duckdb.ParserException) or "PRAGMA" in first_line(error):
            return False
        raise
    return not any(NEEDS_SEALING.search(name) for _, plan in plans for name in _operators(json.loads(plan)))


def _operators(nodes: list[dict[str, Any]]) -> Iterator[str]:
    for node in nodes:
        yield node["name"]
        yield from _operators(node["children"])


def _frames(result: duckdb.DuckDBPyRelation) -> Iterator[pl.DataFrame]:
    """polars wants distinct names, which a projection gives, and has no type for an interval or a union."""
    result = result.select("*")
    columns = [
        f"#{place}::varchar" if NOT_IN_POLARS.search(str(dtype)) else f"#{place}"
        for place, dtype in enumerate(result.types, 1)
    ]
    names = {f"c{place}": name for place, name in enumerate(result.columns)}
    # polars' own reader of a stream reads ahead, by more the more cores there are.
    stream = nanoarrow.ArrayStream(result.select(", ".join(map("{} as {}".format, columns, names, strict=True))))
    frames = (pl.DataFrame(chunk) for chunk in stream.iter_chunks())
    first = next(frames, pl.DataFrame(schema=pl.Schema(stream.schema)))
    yield from (frame.rename(names) for frame in chain([first], frames))


def _explained(db: Database, error: Exception) -> StopsqlError:
    if re.search("has been disabled|configuration has been locked|Cannot COPY to", str(error)):
        return StopsqlError(
            t"query is read-only: it writes no file and keeps DuckDB's settings, and from an EXPLAIN, PRAGMA or USE on "
            t"it reads no file either; write its rows to a file with {option('output')}, and ATTACH with (read_only)"
        )
    if "read-only mode" in str(error):
        return StopsqlError(t"query is read-only; change the corpus with {command('load')} and {command('mark')}")
    if db.layout.is_sample and re.search("name (documents|tokens|doc_terms) does not exist", str(error)):
        return StopsqlError("a Spark load keeps only a sample: use sample_documents or sample_tokens")
    hints = [line for line in str(error).splitlines() if line.startswith(("Candidate", "Did you"))]
    return StopsqlError(" ".join([re.sub(r"^ArrowArrayStream::.*?\): ", "", first_line(error)), *hints]))

"""Each query that a list changes, before and after."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import polars as pl

from stopsql.errors import UsageError
from stopsql.messages import option
from stopsql.notes import counted, log
from stopsql.output.files import refuse_overwrite
from stopsql.output.formats import format_of, write_rows

SCHEMA = dict.fromkeys(["list", "query", "before", "after"], pl.String)
SCHEMA |= dict.fromkeys(["words_lost", "precision_before", "precision_after"], pl.Float64)  # type: ignore[arg-type]


def find(
    queries: Mapping[str, list[str]],
    name: str,
    stop_words: frozenset[str],
    before: Mapping[str, float],
    after: Mapping[str, float],
) -> pl.DataFrame:
    """The worst first: the emptied ones, then by the fall in average precision, then by the share of words lost."""
    rows = []
    for query, terms in queries.items():
        if len(kept := [term for term in terms if term not in stop_words]) < len(terms):
            lost = 1 - len(kept) / len(terms)
            rows.append((name, query, " ".join(terms), " ".join(kept), lost, before.get(query), after.get(query)))
    change = (pl.col("precision_after") - pl.col("precision_before")).fill_null(0)
    changed = pl.DataFrame(rows, SCHEMA, orient="row")
    return changed.sort(pl.col("after") != "", change, -pl.col("words_lost"), maintain_order=True)


def check_path(path: Path, database: Path, queries: object, other_inputs: Iterable[object]) -> None:
    if not queries:
        raise UsageError(t"{option('changes')} needs {option('queries')}")
    format_of(path)
    refuse_overwrite([path], database, [queries, *other_inputs])


def show(of_each_list: list[pl.DataFrame], path: Path | None) -> None:
    if path:
        write_rows(of_each_list, path)
        log.info(f"Wrote the queries that each list changes to {path}.")
        return
    for changed in filter(len, of_each_list):
        lines = [f"{changed['list'][0]} changes {counted(len(changed), 'query')}. The worst come first:"]
        for _, query, before, after, _, old, new in changed.iter_rows():
            effect = "" if old is None else f"  (average precision {old:.2f} → {new:.2f})"
            lines.append(f"  {query}: {before} → {after or '(nothing)'}{effect}")
        log.warning("\n".join(lines))

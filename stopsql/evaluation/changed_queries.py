"""Each query that a list changes, before and after."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import polars as pl

from stopsql.errors import UsageError
from stopsql.evaluation.results import NO_LIST, Results
from stopsql.lists.analyzer import Analyzer
from stopsql.lists.lookup import tokenizer_of
from stopsql.lists.overwriting import refuse_overwrite
from stopsql.messages import option
from stopsql.notes import counted, log, some
from stopsql.output.formats import format_of, write_rows
from stopsql.store import Database

type Asked = Mapping[str, list[str]]  # each query's words, by its id
SCHEMA = dict.fromkeys(["list", "query", "before", "after"], pl.String)
SCHEMA |= dict.fromkeys(["words_lost", "precision_before", "precision_after"], pl.Float64)  # type: ignore[arg-type]


def as_words(db: Database, queries: Mapping[str, str]) -> Asked:
    """With their numbers, which an engine searches for too."""
    words = Analyzer(tokenizer_of(db).settings, for_search=True)
    return {name: words(query) for name, query in queries.items()}


def as_rows(queries: Asked) -> pl.DataFrame:
    pairs = [(query, term) for query, terms in queries.items() for term in terms]
    return pl.DataFrame(pairs, {"query": pl.String, "term": pl.String}, orient="row")


def check(db: Database, queries: Asked, lists: Mapping[str, frozenset[str]], results: Results) -> None:
    for name, stop_words in lists.items():
        emptied = [
            f"{query} ({' '.join(terms)})" for query, terms in queries.items() if terms and set(terms) <= stop_words
        ]
        results.add(name, "queries_emptied", len(emptied))
        if emptied:
            results.notes.append(f"{name} empties {counted(len(emptied), 'query')}: {some(emptied, most=50)}.")
    main_list = next(terms for name, terms in lists.items() if name != NO_LIST)
    common = db.frame_of_step(
        "query_words",
        query_terms=as_rows(queries),
        listed_terms=pl.DataFrame({"term": list(main_list)}, {"term": pl.String}),
    )
    if words := common.rows():
        shown = [f"{term} ({of_queries:.0%} against {of_documents:.0%})" for term, of_queries, of_documents in words]
        results.notes.append(f"Common in queries but rare in documents, so worth a review: {some(shown, most=20)}.")


def find(
    queries: Asked,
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
    if queries is None:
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
        log.warning("\n".join(lines), extra={"comes_first": True})

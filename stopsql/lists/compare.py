"""Sets the stop list beside other lists."""

from collections.abc import Iterable

import polars as pl

from stopsql.lists import stop_list
from stopsql.lists.lookup import named, read_list
from stopsql.store import Database

SCHEMA = {
    "list": pl.String,
    "measure": pl.String,
    "terms": pl.Int64,
    "out_of": pl.Int64,
    "share": pl.Float64,
    "words": pl.String,
}


def compare(db: Database, others: Iterable[object], choice: stop_list.Choice, encoding: str | None) -> pl.DataFrame:
    ours = stop_list.read_with_notes(db, choice)["term"]
    rows = []
    for name, other in named(others):
        theirs = read_list(db, other, encoding, name)["term"].unique(maintain_order=True)
        occurring = db.frame(
            "select term from term_sums semi join theirs using (term) order by frequency desc, term",
            theirs=theirs.to_frame(),
        )
        measures = {f"overlap_top_{top}": (_among(ours[:top], theirs), ours[:top]) for top in (25, 50, 100)}
        measures["only_here"] = _without(ours, theirs), ours
        measures["only_there"] = _without(occurring["term"], ours), theirs
        measures["never_occur"] = _without(theirs, occurring["term"]), theirs
        for measure, (terms, out_of) in measures.items():
            words = None if measure.startswith("overlap") else " ".join(terms)
            rows.append(
                (
                    name,
                    measure,
                    len(terms),
                    len(out_of),
                    len(terms) / len(out_of) if len(out_of) else None,
                    words,
                )
            )
    return pl.DataFrame(rows, SCHEMA, orient="row")


def _among(terms: pl.Series, others: pl.Series) -> pl.Series:
    return terms.filter(terms.is_in(others.implode()))


def _without(terms: pl.Series, others: pl.Series) -> pl.Series:
    return terms.filter(~terms.is_in(others.implode()))

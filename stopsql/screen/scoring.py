"""Runs the screen's SQL, step by step."""

import polars as pl

from stopsql.resources import DATA
from stopsql.store import Database

WEIGHTS = DATA / "screen" / "weights.csv"
SAMPLE_SIZE = 300_000  # words
JUDGED = 2000  # terms
STEPS = [
    "frequent_terms",
    "frequency_bands",
    "occurrences",
    "pairs",
    "word_counts",
    "sample_size",
    "judged_words",
    "first_features",
]


def screen(db: Database, weights: pl.DataFrame | None = None) -> None:
    """Scores the corpus's frequent terms afresh."""
    measure(db)
    judge(db, as_units(pl.read_csv(WEIGHTS, infer_schema_length=None, glob=False) if weights is None else weights))


def draw_sample(db: Database) -> None:
    """Into the temporary table `sample`."""
    db.keep("screen/sample", sample_size=SAMPLE_SIZE)


def measure(db: Database) -> None:
    draw_sample(db)
    for step in STEPS:
        db.keep(f"screen/{step}", judged=JUDGED)


def first_pass(db: Database, weights: pl.DataFrame) -> None:
    db.run("delete from screen_weights")
    db.insert("screen_weights", weights)
    db.keep("screen/scores", features="first_features", network=1)
    db.keep("screen/second_features")


def judge(db: Database, weights: pl.DataFrame) -> None:
    first_pass(db, weights)
    db.keep("screen/scores", features="second_features", network=2)
    db.run_step("screen/judge", judged=JUDGED)


def as_units(table: pl.DataFrame) -> pl.DataFrame:
    """The weights file has a column per feature, empty where a pass does not read it."""
    return table.select("pass", "output", "bias", weights=pl.concat_list(sorted(table.columns[3:])).list.drop_nulls())

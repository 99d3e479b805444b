"""What people decide about words."""

from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.budget import Budget
from stopsql.notes import counted, log, some
from stopsql.store import Database

CHOICES = ("stop", "keep", "negation", "clear")


def changes(db: Database, words: pl.DataFrame) -> pl.DataFrame:
    """`words` has rows of `term`, `form`, `decision` and `reason`. Gives those terms whose decision they change."""
    return db.frame_of_step("changes", marks=_marks(words))


def record(database: Path, words: pl.DataFrame, seen: pl.DataFrame | None = None) -> pl.DataFrame:
    """Says what changed only once it is on disk."""
    with store.writing(database, Budget()) as db:
        changed = changes(db, words)
        db.run_step("decide", marks=_marks(words))
        if seen is not None:
            db.execute("insert into stopsql_reviewed from seen except from stopsql_reviewed", seen=seen)
    if turned := changed.filter(pl.col("was") != pl.col("decision")).select("term", "was", "earlier_reason").rows():
        shown = [f"{term} (was {was}{f': {reason}' if reason else ''})" for term, was, reason in turned]
        log.warning(f"Overturned {counted(len(shown), 'earlier decision')}: {some(shown, most=50)}.")
    unchanged = words["term"].n_unique() - len(changed)
    log.info(f"Changed {counted(len(changed), 'decision')}" + (f"; {unchanged:,} stood already." if unchanged else "."))
    if seen is not None and len(seen):
        with store.reading(database) as db:
            _note_progress(db, seen, changed)
    return changed.drop("earlier_reason")


def _note_progress(db: Database, seen: pl.DataFrame, changed: pl.DataFrame) -> None:
    read, stopped, share = db.frame_of_step("progress", seen=seen).row(0)
    log.info(
        f"Stop words: {stopped:,} of the {counted(read, 'word')} read on this sheet, "
        f"{len(changed.filter(decision='stop')):,} of them newly decided. "
        f"The words still to be read could add {f'about {share:.1%}' if share >= 0.001 else 'under 0.1%'} of the text."
    )


def _marks(words: pl.DataFrame) -> pl.DataFrame:
    by_term = words.group_by("term", maintain_order=True)
    return by_term.agg(
        pl.last("decision"), pl.col("reason").drop_nulls().last(), spellings=pl.col("form").unique()
    ).with_row_index("place")

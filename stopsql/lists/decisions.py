"""What people decide about words."""

import polars as pl

from stopsql.notes import counted, log, some
from stopsql.store import Database
from stopsql.text.profiles import profile
from stopsql.text.settings import Settings
from stopsql.text.terms import normalise

CHOICES = ("stop", "keep", "clear")


def marks(words: pl.DataFrame) -> pl.DataFrame:
    """From rows of `term`, `form`, `decision` and `reason` to a row per term."""
    by_term = words.group_by("term", maintain_order=True)
    return by_term.agg(
        pl.last("decision"), pl.col("reason").drop_nulls().last(), spellings=pl.col("form").unique()
    ).with_row_index("place")


def record(db: Database, words: pl.DataFrame) -> pl.DataFrame:
    """Gives a row for each term whose decision changed."""
    db.hold(marks=marks(words))
    changes = db.step("lists/changes")
    db.run_step("lists/decide")
    if turned := changes.filter(pl.col("was") != pl.col("decision")).select("term", "was", "earlier_reason").rows():
        shown = [f"{term} (was {was}{f': {reason}' if reason else ''})" for term, was, reason in turned]
        log.warning(f"Overturned {counted(len(shown), 'earlier decision')}: {some(shown, most=50)}.")
    unchanged = words["term"].n_unique() - len(changes)
    log.info(f"Changed {counted(len(changes), 'decision')}" + (f"; {unchanged:,} stood already." if unchanged else "."))
    return changes.drop("earlier_reason")


def renew_terms(db: Database, settings: Settings) -> None:
    """New settings may give a spelling another term. Where two decisions then meet, keep is the safe one."""
    spelt = db.frame("select decision, reason, unnest(spellings) as form from decisions order by decision, term")
    if len(spelt):
        renewed = spelt.group_by(term=normalise(spelt["form"], profile(settings.lang).letters)).agg(
            pl.first("decision", "reason"), spellings="form"
        )
        db.run("delete from decisions")
        db.insert("decisions", renewed)

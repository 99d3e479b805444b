"""Readies a file for documents."""

import polars as pl

from stopsql import schema
from stopsql.errors import UsageError
from stopsql.lists import decisions
from stopsql.notes import log
from stopsql.store import FORMAT_VERSION, SAMPLE, Database
from stopsql.text.profiles import profile
from stopsql.text.settings import Settings
from stopsql.text.terms import normalise


def prepare(db: Database, asked: Settings, replace: bool, spark: bool = False) -> Settings:
    """Gives the settings to cut the documents with."""
    if db.relations():
        stored = Settings.stored(db.settings())
        if not replace:
            if spark or db.prefix():
                raise UsageError(
                    "a Spark load and another load cannot share a file; add --replace, or use another --db"
                )
            stored.refuse_conflict(asked)
            return stored
        if dropped := sorted(stored.to_store().keys() - asked.to_store().keys()):
            log.warning(f"--replace starts afresh, so --{', --'.join(dropped)} of the earlier load no longer holds.")
        schema.drop(db)
    schema.create(db, SAMPLE if spark else "")
    values = {"stopsql_format": str(FORMAT_VERSION), **asked.to_store(), **({"spark": "true"} if spark else {})}
    db.insert("settings", pl.DataFrame({"name": list(values), "value": list(values.values())}))
    if negations := profile(asked.lang).negations:
        db.insert("negations", normalise(pl.Series(negations), profile(asked.lang).letters).unique().to_frame("term"))
    decisions.renew_terms(db, asked)
    return asked

"""Readies a file for documents."""

from stopsql.errors import UsageError
from stopsql.lists import decisions
from stopsql.messages import DATABASE, Wording, joined, option
from stopsql.notes import log
from stopsql.store import Database, facts
from stopsql.store.layouts import WHOLE, Layout
from stopsql.text.settings import Settings


def prepare(db: Database, asked: Settings, replace: bool, layout: Layout = WHOLE) -> Settings:
    """Gives the settings to cut the documents with."""
    if not db.is_empty():
        stored = Settings.stored(db.settings())
        if not replace:
            if layout.is_sample or db.layout.is_sample:
                raise UsageError(
                    t"a Spark load and another load cannot share a file; "
                    t"add {option('replace', True)}, or use another {DATABASE}"
                )
            stored.refuse_conflict(asked)
            return stored
        if dropped := sorted(_names(stored) - _names(asked)):
            log.warning(
                t"{option('replace', True)} starts afresh, "
                t"so {joined(', ', dropped)} of the earlier load no longer holds."
            )
    facts.create(db, layout, asked.to_store())
    decisions.renew_terms(db, asked)
    return asked


def _names(settings: Settings) -> set[Wording]:
    return {option(name, True if value is True else None) for name, value in settings.choices().items() if value}

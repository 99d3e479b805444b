"""Readies a file for documents."""

from copy import replace
from typing import NamedTuple

from stopsql.errors import UsageError
from stopsql.messages import DATABASE, Wording, command, given, joined, option
from stopsql.notes import log
from stopsql.store import Database, facts
from stopsql.store.layouts import WHOLE, Layout
from stopsql.text.own_profiles import UNNAMED
from stopsql.text.settings import Settings


class Mode(NamedTuple):
    replace: bool = False
    update: bool = False
    prune: bool = False


def prepare(db: Database, asked: Settings, afresh: bool, has_sources: bool = True, layout: Layout = WHOLE) -> Settings:
    """Gives the settings that the corpus is to have."""
    if not db.is_empty():
        stored = Settings.stored(db.settings())
        if not afresh:
            if layout.is_sample or db.layout.is_sample:
                raise UsageError(
                    t"a Spark load and another load cannot share a file; "
                    t"add {option('replace', True)}, or use another {DATABASE}"
                )
            return _named(_combined(stored, asked, may_change_language=not (has_sources and stored.lang)))
        if dropped := sorted(_names(stored) - _names(asked)):
            log.warning(
                t"{option('replace', True)} starts afresh, "
                t"so {joined(', ', dropped)} of the earlier load no longer holds."
            )
    facts.create(db, layout, _named(asked).to_store())
    return _named(asked)


def _combined(stored: Settings, asked: Settings, may_change_language: bool) -> Settings:
    """New text in another language is likelier a mistake than a wish to change the whole corpus's."""
    lang = asked.lang if asked.lang and may_change_language else stored.lang
    combined = replace(stored, lang=lang, profile=asked.profile or stored.profile)
    own = list(given(combined.choices()))
    if conflicts := [choice for choice in given(asked.choices()) if choice not in own]:
        alone = t", or change its language with {command('load', option('lang', asked.lang))} alone"
        raise UsageError(
            t"{joined(' ', conflicts)} conflicts with this corpus, which was loaded with "
            t"{joined(' ', own or ['the default settings'])}; add {option('replace', True)} to start afresh"
            t"{alone if asked.lang not in (None, lang) else ''}"
        )
    return combined


def _named(settings: Settings) -> Settings:
    return replace(settings, lang=UNNAMED) if settings.profile and not settings.lang else settings


def _names(settings: Settings) -> set[Wording]:
    chosen = settings.choices() | {"profile": settings.profile}
    return {option(name, True if value is True else None) for name, value in chosen.items() if value}

"""Gives a corpus the word rules of its own languages, which are known only once it is loaded."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from stopsql.lists import decisions
from stopsql.reading.batches import as_strings
from stopsql.store import Database
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

Languages = tuple[str, ...]
GLIMPSE = 10_000  # characters
STRETCH = 100  # words


@dataclass
class OtherRulesError(Exception):
    """Undoes a load that cut its text by the rules of other languages than it then found."""

    languages: Languages


def until_rules_fit[Result](attempt: Callable[[Languages | None], Result]) -> Result:
    try:
        return attempt(None)
    except OtherRulesError as found:
        languages = found.languages
    return attempt(languages)  # outside the handler, which holds on to all that the first attempt read


def guess(db: Database, settings: Settings, batch: pl.DataFrame) -> Languages:
    """From a glimpse of the first batch. It changes no result, and spares most loads a second attempt."""
    texts = as_strings(batch["text"].gather_every(len(batch) // 200 + 1))
    glimpse = texts.str.head(GLIMPSE // len(texts)).str.join("\n")
    words = Tokenizer(settings).words(glimpse).select("term", stretch=pl.int_range(pl.len()) // STRETCH)
    found = db.frame_of_step("language_candidates", stretch_words=words)
    return tuple(found.filter("is_sure").sort("extent", descending=True)["language"])


def adopt(db: Database, settings: Settings, languages: Languages) -> Settings:
    """From now on, text and words that people type are cut by these languages' rules."""
    adopted = replace(settings, languages=languages)
    db.execute("delete from settings where name = 'languages'")
    if languages:
        db.execute("insert into settings values ('languages', $codes)", codes=adopted.to_store()["languages"])
    if Tokenizer(adopted).rules != Tokenizer(settings).rules:
        decisions.renew_terms(db, adopted)
    return adopted


def confirm(db: Database, settings: Settings, is_last_attempt: bool) -> None:
    """Once the screen has run: keeps the languages that it found, if their rules are those that were used."""
    listed = db.rows("select language from stopsql_languages where is_listed order by share desc, language")
    found = tuple(code for (code,) in listed)
    if Tokenizer(replace(settings, languages=found)).rules == Tokenizer(settings).rules:
        adopt(db, settings, found)
    elif not is_last_attempt:
        raise OtherRulesError(found)

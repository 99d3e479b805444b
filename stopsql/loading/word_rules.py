"""Keeps a corpus's words in the rules of its own languages, which are known only once it is loaded."""

import json
from collections.abc import Callable
from dataclasses import fields, replace

import polars as pl

from stopsql.budget import Budget
from stopsql.lists.languages import shares
from stopsql.loading.recutting import recut
from stopsql.reading.batches import as_strings
from stopsql.store import Database
from stopsql.text.settings import Settings
from stopsql.text.terms import normalise
from stopsql.text.tokenizer import Tokenizer

GLIMPSE = 10_000  # characters
STRETCH = 100  # words


def guessed(db: Database, settings: Settings, batch: pl.DataFrame) -> Settings:
    """With the languages of a glimpse of the first batch. It changes no result, and spares most loads a recount."""
    texts = as_strings(batch["text"].gather_every(len(batch) // 200 + 1))
    if len(glimpse := texts.str.head(GLIMPSE // len(texts)).str.join("\n").item()) < GLIMPSE / 10:
        return settings
    words = Tokenizer(settings).words(pl.Series([glimpse])).select("term", stretch=pl.int_range(pl.len()) // STRETCH)
    found = db.frame_of_step("language_candidates", stretch_words=words).filter("is_sure")
    return replace(settings, languages=tuple(found.sort("extent", descending=True)["language"]))


def recognised(db: Database) -> Settings:
    """With the languages that the screen found."""
    return replace(Settings.stored(db.settings()), languages=tuple(shares(db)))


def adopt(db: Database, settings: Settings, budget: Budget) -> bool:
    """Stores the settings, and cuts the stored words by their rules. Gives whether those are new."""
    stored, tokenizer = db.settings(), Tokenizer(settings)
    old, new = stored.get("stopsql_word_rules"), json.dumps(tokenizer.rules, ensure_ascii=False)
    db.set(**dict.fromkeys(field.name for field in fields(Settings)) | settings.to_store(), stopsql_word_rules=new)
    if old == new:
        return False
    _renew_decisions(db, tokenizer)
    if not db.layout.is_sample and db.value("select count(*) from forms"):
        elisions = json.loads(old)["elisions"] if old else Tokenizer(Settings.stored(stored)).profile.elisions
        recut(db, elisions, tokenizer, budget)
    return True


def derive(db: Database, build: Callable[[Database], None], budget: Budget) -> None:
    """Builds the derived relations, and once more if the languages that they show have other rules."""
    build(db)
    if adopt(db, recognised(db), budget):
        build(db)


def _renew_decisions(db: Database, tokenizer: Tokenizer) -> None:
    """New rules may give a spelling another term. Where two decisions then meet, keep is the safe one."""
    spelt = db.frame("select decision, reason, unnest(spellings) as form from decisions order by decision, term")
    if len(spelt):
        terms = normalise(spelt["form"], tokenizer.profile.letters)
        db.execute("delete from decisions")
        db.insert("decisions", spelt.group_by(term=terms).agg(pl.first("decision", "reason"), spellings="form"))

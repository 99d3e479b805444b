"""What every target starts from, and what it gives back."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from stopsql.lists.lookup import tokenizer_of
from stopsql.notes import log
from stopsql.store import Database
from stopsql.text.segmenter import UNSPACED


@dataclass(frozen=True)
class Export:
    rows: pl.DataFrame  # rank, term, spelling
    path: Path | None
    content: str | pl.DataFrame
    usage: str = ""
    companions: dict[Path, str] = field(default_factory=dict)


class Words:
    def __init__(self, db: Database, listed: pl.DataFrame, name: str) -> None:
        self.db, self.name = db, name
        self.tokenizer = tokenizer_of(db)
        self.settings = self.tokenizer.settings
        self.listed = listed
        self.as_written = db.frame_of_step("spellings", listed_terms=listed).rename({"form": "spelling"})

    def lower_cased(self) -> pl.DataFrame:
        """Engines lower-case in three ways: by Unicode's rules, letter by letter, or by the language's."""
        spelling = pl.col("spelling")
        by_language = spelling.str.replace_many(
            {old: new for old, new in self.tokenizer.profile.letters.items() if old.isupper()} | {"İ": "i"}
        )
        ways = [by_language, spelling, by_language.str.replace_all("Σ", "σ")]
        lowered = pl.concat_list(way.str.to_lowercase() for way in ways)
        rows = self.as_written.with_columns(lowered.alias("spelling")).explode("spelling", empty_as_null=False)
        # Lower-cased the English way, Turkish KIR is kir, which is another word and must stay.
        terms = self.tokenizer.normalise(rows["spelling"].str.replace(r"σ$", "ς"))
        is_same_word = terms.eq_missing(rows["term"].str.replace(r"σ$", "ς")) | (rows["spelling"] == rows["term"])
        return distinct(rows.filter(is_same_word))

    @property
    def is_unspaced(self) -> bool:
        return not self.settings.pretokenized and bool(self.as_written["term"].str.contains(f"[{UNSPACED}]").any())

    def warn_if_unspaced(self, cure: str = "segment the text first, with Corpus.tokenizer() in Python") -> None:
        if self.is_unspaced:
            log.warning(f"This target does not find the words of unspaced scripts as stopsql does; {cure}.")


def distinct(*rows: pl.DataFrame) -> pl.DataFrame:
    """Each spelling once, where it first stands."""
    return pl.concat(rows).unique("spelling", keep="first", maintain_order=True)


def lines(rows: pl.DataFrame) -> str:
    return "".join(f"{spelling}\n" for spelling in rows["spelling"])


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def identifier(name: str) -> str:
    """Lower-case ASCII, which is all that PostgreSQL allows in a stop file's name."""
    plain = re.sub("[^a-z0-9]+", "_", name.lower()).strip("_")[:50]
    return plain if plain[:1].isalpha() else f"stop_{plain or 'words'}"

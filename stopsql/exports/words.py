"""What every target starts from, and what it gives back."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import polars as pl

from stopsql.lists.languages import shares
from stopsql.lists.lookup import tokenizer_of
from stopsql.messages import Message
from stopsql.notes import log, some
from stopsql.output.files import write_text
from stopsql.output.formats import write_rows
from stopsql.store import Database
from stopsql.text.languages import code_of, name_of
from stopsql.text.segmenter import UNSPACED
from stopsql.text.terms import INVISIBLE

ACRONYM = r"\p{Lu}{2,}"  # an engine sees no context, so a word in capitals is never a stop word to it


@dataclass(frozen=True)
class Export:
    rows: pl.DataFrame  # rank, term, spelling
    path: Path | None
    content: str | pl.DataFrame
    usage: Message = ""
    companions: dict[Path, str] = field(default_factory=dict)

    @property
    def files(self) -> dict[Path, str | pl.DataFrame]:
        return {self.path: self.content, **self.companions} if self.path else {}

    def write(self, file: Path, target: str, to: Path) -> None:
        if isinstance(content := self.files[file], pl.DataFrame):
            write_rows([content], to, target)
        else:
            write_text(content, to)


class Words:
    def __init__(self, db: Database, listed: pl.DataFrame, name: str, smaller_index: bool = False) -> None:
        self.db, self.name = db, name
        self.smaller_index = smaller_index  # stop words leave the index, and not only the queries
        self.tokenizer = tokenizer_of(db)
        self.settings = self.tokenizer.settings
        self.listed = listed

    @cached_property
    def as_written(self) -> pl.DataFrame:
        return self.db.frame_of_step("spellings", listed_terms=self.listed).rename({"form": "spelling"})

    def lower_cased(self, written: pl.DataFrame | None = None) -> pl.DataFrame:
        """Engines lower-case in three ways: by Unicode's rules, letter by letter, or by the language's."""
        spelling = pl.col("spelling")
        by_language = spelling.str.replace_many(
            {old: new for old, new in self.tokenizer.profile.letters.items() if old.isupper()} | {"İ": "i"}
        )
        ways = [by_language, spelling, by_language.str.replace_all("Σ", "σ")]
        lowered = pl.concat_list(way.str.to_lowercase() for way in ways)
        written = self.as_written if written is None else written
        rows = written.with_columns(lowered.alias("spelling")).explode("spelling", empty_as_null=False)
        # Lower-cased the English way, Turkish KIR is kir, which is another word and must stay.
        terms = self.tokenizer.normalise(rows["spelling"].str.replace(r"σ$", "ς"))
        is_same_word = terms.eq_missing(rows["term"].str.replace(r"σ$", "ς")) | (rows["spelling"] == rows["term"])
        return distinct(rows.filter(is_same_word))

    def usual(self) -> pl.DataFrame:
        """For people to read: each term once, as the corpus usually writes it in mid-sentence."""
        written = self.lower_cased(self.db.frame_of_step("usual_spellings", listed_terms=self.listed))
        spelling = pl.col("spelling").str.replace_all(f"[{INVISIBLE}]", "")
        capitalised = " ".join(self.settings.profile_of(code).capitalised for code in shares(self.db)).split()
        return written.unique("term", keep="first", maintain_order=True).with_columns(
            spelling=pl.when(pl.col("term").is_in(capitalised)).then(with_capital(spelling)).otherwise(spelling)
        )

    @property
    def language(self) -> str:
        """The main one, as the tables of stock.py name it."""
        tag = self.settings.main_language or ""
        return self.tokenizer.profile.stemmer or code_of(tag)

    def warn_of_no_stemmer(self) -> None:
        language = name_of(tag) if (tag := self.settings.main_language) else "a language that is not known"
        log.warning(f"This engine has no stock stemmer for {language}, so the export adds none.")

    @property
    def is_unspaced(self) -> bool:
        return not self.settings.pretokenized and bool(self.listed["term"].str.contains(f"[{UNSPACED}]").any())

    def warn_if_unspaced(self, cure: str = "segment the text first, with Corpus.tokenizer() in Python") -> None:
        if self.is_unspaced:
            log.warning(f"This target does not find the words of unspaced scripts as stopsql does; {cure}.")


def with_capital(spelling: pl.Expr) -> pl.Expr:
    return spelling.str.head(1).str.to_uppercase() + spelling.str.slice(1)


def distinct(*rows: pl.DataFrame) -> pl.DataFrame:
    """Each spelling once, where it first stands."""
    return pl.concat(rows).unique("spelling", keep="first", maintain_order=True)


def for_engine(*rows: pl.DataFrame) -> pl.DataFrame:
    """Sorted, so that a new word is one new line. No engine's token holds a space, and some read a line up to one."""
    spellings, has_space = distinct(*rows), pl.col("spelling").str.contains(r"[\s--\u202f]")
    if phrases := spellings.filter(has_space)["term"].unique().sort().to_list():
        log.warning(f"This target matches single words, so these are left out: {some(phrases)}.")
    return spellings.remove(has_space).sort("spelling")


def lines(rows: pl.DataFrame) -> str:
    return "".join(f"{spelling}\n" for spelling in rows["spelling"])


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def plain_name(name: str) -> str:
    """Lower-case ASCII, which is all that PostgreSQL allows in a stop file's name."""
    plain = re.sub("[^a-z0-9]+", "_", name.lower()).strip("_")[:50]
    return plain if plain[:1].isalpha() else f"stop_{plain or 'words'}"

"""What stopsql knows of a language, read from data/profiles."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache

from stopsql.errors import UsageError
from stopsql.messages import option
from stopsql.resources import DATA

FOLDER = DATA / "profiles"


@dataclass(frozen=True)
class Profile:
    name: str = ""
    other_codes: list[str] = field(default_factory=list)
    letters: dict[str, str] = field(default_factory=dict)  # replaced in terms, before lower-casing
    elisions: list[str] = field(default_factory=list)  # end at their apostrophe: l'eau is two words
    leading_apostrophe: str = ""  # a pattern for what follows an apostrophe that begins a word
    trailing_apostrophe: str = ""  # a pattern for what comes before one that may end a word
    segmenter_note: str = ""  # why the text should be segmented first
    negations: list[str] = field(default_factory=list)
    closed_classes: dict[str, str] = field(default_factory=dict)  # words with spaces between, by class
    capitalised: str = ""  # those of them that have a capital in mid-sentence, as English I has
    commonest: str = ""  # function words, most frequent first, to recognise what no treebank shows
    proclitics: list[str] = field(default_factory=list)
    article: str | None = None
    clitic_lookalikes: list[str] = field(default_factory=list)
    stemmer: str | None = None

    @property
    def closed_words(self) -> list[str]:
        return [word for words in self.closed_classes.values() for word in words.split()]


@cache
def profile(code: str | None) -> Profile:
    path = FOLDER / f"{code}.toml"
    return Profile(**tomllib.loads(path.read_text(encoding="utf-8"))) if path.exists() else Profile()


def profiled() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def language_code(tag: str) -> str:
    """The ISO 639 code that names a language's profile: `tur` and `tr-TR` are both `tr`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*", tag.strip().lower())
    if not match:
        raise UsageError(t"{option('lang')} takes an ISO 639 code such as ar, pa or yor, not {tag!r}")
    if match[1] in (codes := profiled()):
        return match[1]
    return next((code for code in codes if match[1] in profile(code).other_codes), match[1])

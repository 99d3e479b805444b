"""What stopsql knows of a language, read from data/profiles."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from stopsql.resources import DATA

FOLDER = DATA / "profiles"


@dataclass(frozen=True)
class Profile:
    letters: dict[str, str] = field(default_factory=dict)  # replaced in terms, before lower-casing
    elisions: list[str] = field(default_factory=list)  # end at their apostrophe: l'eau is two words
    leading_apostrophe: str = ""  # a pattern for what follows an apostrophe that begins a word
    trailing_apostrophe: str = ""  # a pattern for what comes before one that may end a word
    segmenter_note: str = ""  # why the text should be segmented first
    negations: list[str] = field(default_factory=list)
    closed_classes: dict[str, str] = field(default_factory=dict)  # words with spaces between, by class
    capitalised: str = ""  # those of them that have a capital in mid-sentence, as English I has
    proclitics: list[str] = field(default_factory=list)
    article: str | None = None
    clitic_lookalikes: list[str] = field(default_factory=list)
    stemmer: str | None = None
    keep: list[str] = field(default_factory=list)  # never listed

    @property
    def closed_words(self) -> list[str]:
        return [word for words in self.closed_classes.values() for word in words.split()]


@cache
def profile(tag: str | None) -> Profile:
    """Empty for a language that has none. With a script, as in sr-Cyrl, it has only the words of that script."""
    if (path := FOLDER / f"{tag}.toml").exists():
        own = tomllib.loads(path.read_text(encoding="utf-8"))
        return extended(profile(own.pop("extends")), own) if "extends" in own else Profile(**own)
    code, _, script = (tag or "").partition("-")
    return _in_script(profile(code), script) if script else Profile()


def extended(base: Profile, own: dict[str, Any]) -> Profile:
    """A dialect may negate with one of the standard language's function words."""
    negations, added = own.get("negations", []), own.get("closed_classes", {})
    classes = {
        name: " ".join(word for word in words.split() if word not in negations)
        for name, words in base.closed_classes.items()
    }
    classes |= {name: f"{classes.get(name, '')} {words}" for name, words in added.items()}
    return replace(replace(base, **own), closed_classes=classes, negations=base.negations + negations)


def _in_script(whole: Profile, script: str) -> Profile:
    import regex

    try:
        is_written = regex.compile(rf"\p{{scx={'Han' if script in ('Hans', 'Hant') else script}}}").search
    except regex.error:
        return Profile()
    classes = {name: " ".join(filter(is_written, words.split())) for name, words in whole.closed_classes.items()}
    part = replace(whole, closed_classes=classes, negations=list(filter(is_written, whole.negations)))
    return part if part.negations else Profile()

"""The languages of data/languages.csv, and the tags that name them."""

import csv
import re
from functools import cache
from typing import NamedTuple

from stopsql.errors import UsageError
from stopsql.messages import option
from stopsql.resources import DATA

TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{3})?(?:[-_]([a-z]{4}))?(?:[-_][a-z0-9]+)*")
SAME_SCRIPTS = {"Kore": "Hang", "Aran": "Arab"}
SCRIPT_NAMES = {"Arab": "Arabic", "Cyrl": "Cyrillic", "Deva": "Devanagari", "Latn": "Latin"}


class Language(NamedTuple):
    tag: str  # a code, and a script where the code alone would be unclear: sr-Cyrl
    name: str
    script: str
    other_codes: str
    translations: str  # the texts that its tables are made from
    treebank: str


@cache
def known() -> dict[str, Language]:
    with (DATA / "languages.csv").open(encoding="utf-8", newline="") as file:
        return {row["tag"]: Language(**row) for row in csv.DictReader(file)}


def has_translations(tag: str) -> bool:
    return tag in known() and bool(known()[tag].translations)


def code_of(tag: str) -> str:
    return tag.partition("-")[0]


@cache
def language_tag(given: str) -> str:
    """As we write it: `tur` and `tr-TR` are `tr`, and so is `tr-Latn`, since that is the script that we know it in."""
    if not (match := TAG.fullmatch(given.strip().lower())):
        raise UsageError(t"{option('lang')} takes an ISO 639 code such as ar, yor or sr-Cyrl, not {given!r}")
    code, script = match[1], match[2] and SAME_SCRIPTS.get(match[2].title(), match[2].title())
    if code not in known():
        code = next((code_of(tag) for tag, row in known().items() if code in row.other_codes.split()), code)
    is_usual = code in known() and known()[code].script == script
    return code if is_usual or not script else f"{code}-{script}"


def covered_by(tag: str) -> list[str]:
    """`sr` stands for both its scripts."""
    return [tag] if tag in known() else [other for other in known() if code_of(other) == tag] or [tag]


def name_of(tag: str) -> str:
    if tag in known():
        return known()[tag].name
    code, _, script = tag.partition("-")
    if code == "qaa":
        return "your profile's language"
    name = next((row.name.partition(" in ")[0] for other, row in known().items() if code_of(other) == code), None)
    return tag if name is None else f"{name} in {SCRIPT_NAMES.get(script, script)} script" if script else name

"""A user's own profile. It is data: each key is checked, and none of it is run as a pattern."""

import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any
from unicodedata import category

from stopsql.errors import StopsqlError, UsageError
from stopsql.text.languages import language_tag
from stopsql.text.profiles import Profile, extended, profile

UNNAMED = "qaa"  # the first of the codes that ISO 639 leaves for private use


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _is_letters(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 20 and all(category(one)[0] in "LM" for one in value)


def _is_word(value: object) -> bool:
    return _is_text(value) and any(map(str.isalpha, str(value)))


def _is_tag(value: object) -> bool:
    try:
        return isinstance(value, str) and bool(language_tag(value))
    except UsageError:
        return False


def _list_of(is_valid: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and all(map(is_valid, value))


def _table_of(is_valid: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, dict) and all(map(is_valid, [*value, *value.values()]))


_WORDS = _list_of(_is_word), 'a list of words, such as ["not", "never"]'
_STARTS = _list_of(_is_letters), 'a list of letters, such as ["l", "qu"]'
_CHOICES = lambda value: _is_text(value) and all(map(_is_letters, value.split("|"))), 'letters, such as "t|n"'
KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "language": (_is_tag, 'an ISO 639 code, such as "br"'),
    "extends": (lambda tag: _is_tag(tag) and bool(profile(language_tag(tag)).negations), "a language with a profile"),
    "closed_classes": (_table_of(_is_text), 'a table of words with spaces between, such as pronouns = "he she"'),
    "letters": (_table_of(_is_letters), 'a table of letters, such as "I" = "ı"'),
    **dict.fromkeys(["negations", "keep", "clitic_lookalikes"], _WORDS),
    **dict.fromkeys(["elisions", "proclitics"], _STARTS),
    **dict.fromkeys(["leading_apostrophe", "trailing_apostrophe"], _CHOICES),
    **dict.fromkeys(["capitalised", "segmenter_note"], (_is_text, "text")),
    **dict.fromkeys(["article", "stemmer"], (_is_letters, "one word")),
}


def checked_language(source: str, shown: str) -> str | None:
    """The language that the profile says it is for, once all of it has been checked."""
    try:
        given = tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise StopsqlError(f"{shown}: not a profile, which is TOML ({error})") from None
    for key, value in given.items():
        if key not in KEYS:
            raise StopsqlError(f"{shown}: a profile has no key {key!r}; its keys are {', '.join(KEYS)}")
        if not KEYS[key][0](value):
            raise StopsqlError(f"{shown}: {key} must be {KEYS[key][1]}")
    # TOML puts a key that stands below [closed_classes] inside it.
    if misplaced := KEYS.keys() & given.get("closed_classes", {}):
        raise StopsqlError(f"{shown}: {min(misplaced)} must stand above [closed_classes]")
    if not given.keys() & {"closed_classes", "negations", "keep", "extends"}:
        raise StopsqlError(f"{shown}: it lists no word; give it closed_classes or negations")
    return language_tag(tag) if (tag := given.get("language") or given.get("extends")) else None


@cache
def own_profile(source: str, tag: str) -> Profile:
    """It adds to ours, if the language has one, so that no negation is lost."""
    given = tomllib.loads(source)
    given.pop("language", None)
    return extended(profile(language_tag(given.pop("extends", tag))), given)

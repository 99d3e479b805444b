"""From a form, as it was written, to the term that its spellings share."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial

import polars as pl

APOSTROPHES = "'’‘´＇׳"
# Soft hyphen, word joiner, byte-order mark, direction marks, variation selectors.
INVISIBLE = r"\u00ad\u2060\ufeff\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufe00-\ufe0f"
# Tatweel and vowel points. Hamza and madda (U+0653 to U+0655) make distinct letters, so they stay.
ARABIC_POINTS = (
    r"\u0640\u0610-\u061a\u064b-\u0652\u0656-\u0658\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08f0-\u08f2"
)
HEBREW_POINTS = r"\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
ARMENIAN_MARKS = "\u055b\u055c\u055e\u055f"  # stress, exclamation, question and abbreviation, which stand inside a word
DROPPED = rf"[{INVISIBLE}{ARABIC_POINTS}{HEBREW_POINTS}{ARMENIAN_MARKS}\U000e0100-\U000e01ef]"
PRESENTATION_BLOCKS = [(0xFB00, 0xFDFF), (0xFE70, 0xFEFC), (0xFF01, 0xFFEF)]
PRESENTATION = "[" + "".join(f"{chr(first)}-{chr(last)}" for first, last in PRESENTATION_BLOCKS) + "]"
# Two ways to write one letter: a consonant with virama and joiner, the long s, Greek's lunate sigma, and
# Hebrew's gershayim. A capital sigma is lower-cased by its place in the word.
SAME_LETTERS = {
    **{f"{consonant}\u0d4d\u200d": chillu for consonant, chillu in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)},
    **{f'"{chr(letter)}': f"״{chr(letter)}" for letter in range(0x05D0, 0x05EB)},
    "ত\u09cd\u200d": "ৎ",
    "ſ": "s",
    "ϲ": "Σ",
    "Ϲ": "Σ",
}
# Most forms of Latin, Cyrillic and Arabic script have only these, and are terms as they stand.
UNCHANGING = r"[[\p{Ll}\p{Lo}0-9]&&[\x00-\u017e\u0180-\u02af\u0400-\u06ff]]"


def normalise(forms: pl.Series, letters: dict[str, str]) -> pl.Series:
    """`letters` are a language's own replacements."""
    own = "".join(rf"\x{{{ord(character):x}}}" for old in letters for character in old)
    return where(forms, f"[[^{UNCHANGING}]{own}]", partial(_normalise, letters=letters))


def _normalise(forms: pl.Series, letters: dict[str, str]) -> pl.Series:
    terms = where(forms, PRESENTATION, lambda some: some.str.replace_many(_plain_letters()))
    terms = where(terms, '[\u200d"ſϲϹ]', lambda some: some.str.replace_many(SAME_LETTERS))
    terms = terms.str.replace_all(DROPPED, "").str.normalize("NFC")
    if letters:
        terms = terms.str.replace_many(letters)
    terms = where(terms, f"[{APOSTROPHES[1:]}ʼ]", lambda some: some.str.replace_all(f"[{APOSTROPHES}ʼ]", "'"))
    return where(terms, r"[\p{Changes_When_Lowercased}\u0307]", _lower_case)


def normalised(form: str, letters: dict[str, str]) -> str:
    """The same for one form. A call to polars costs a millisecond, and hangs in a forked process."""
    term = _replaced(_replaced(form, _plain_letters()), SAME_LETTERS) if not form.isascii() or '"' in form else form
    term = _replaced(unicodedata.normalize("NFC", re.sub(DROPPED, "", term)), letters)
    term = re.sub(f"[{APOSTROPHES}ʼ]", "'", term).lower()
    return unicodedata.normalize("NFC", re.sub("i\u0307+", "i", term))


def _replaced(text: str, new_by_old: dict[str, str]) -> str:
    olds = [re.escape(old) for old in new_by_old if old in text]
    return re.sub("|".join(olds), lambda found: new_by_old[found[0]], text) if olds else text


def _lower_case(terms: pl.Series) -> pl.Series:
    # Unicode lower-cases İ to i and a second dot, which nobody types.
    return terms.str.to_lowercase().str.replace_all("i\u0307+", "i").str.normalize("NFC")


def where(texts: pl.Series, pattern: str, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Change only the texts that match: looking is several times cheaper than rewriting."""
    places = texts.str.contains(pattern).arg_true()
    return texts.clone().scatter(places, change(texts.gather(places))) if len(places) else texts


@cache
def _plain_letters() -> dict[str, str]:
    characters = (chr(code) for first, last in PRESENTATION_BLOCKS for code in range(first, last + 1))
    plain = {character: unicodedata.normalize("NFKC", character) for character in characters}
    return {old: new for old, new in plain.items() if new != old and " " not in new}

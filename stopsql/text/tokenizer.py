"""The one place where text is cut into words."""

import re
from collections.abc import Callable
from dataclasses import replace

import polars as pl

from stopsql.text import segmenter
from stopsql.text.profiles import Profile, profile
from stopsql.text.settings import Settings
from stopsql.text.terms import APOSTROPHES, INVISIBLE, normalise

MARK = r"[\p{M}--[\ufe00-\ufe0f\u20e3]]"  # emoji carry these two kinds, and are not words
JOINER = rf"[{INVISIBLE}\u200c\u200d\u180e]"


def token_pattern(
    cased: str = r"[\p{Lu}\p{Ll}\p{Lt}]",
    caseless: str = r"[\p{Lo}\p{Lm}]",
    digit: str = r"\p{Nd}",
    mark: str = MARK,
) -> str:
    """Exports pass these classes as their own regex engine spells them."""
    link = f"{JOINER}*(?:[{APOSTROPHES}״]{JOINER}*)?"
    letter = f"{cased}{mark}*"
    # Digits and caseless letters never touch within a token, but either may touch a cased letter.
    run = f"(?:{digit}(?:{digit}|{mark})*|(?:{caseless}|{mark})(?:{link}(?:{caseless}|{mark}))*)"
    return f"(?:{run}{link})?{letter}(?:{link}(?:{run}{link})?{letter})*(?:{link}{run})?|{run}"


URL = r"""(?i:(?:https?|s?ftp)://|www\.)[^\s\x00<>"\u3001\u3002\uff01-\uff20]*[\w/]"""
MAILBOX = "0-9A-Za-zÀ-ÖØ-öø-ɏ"
EMAIL = rf"[{MAILBOX}][{MAILBOX}._%+-]{{0,63}}@[{MAILBOX}-]+(?:\.[{MAILBOX}-]+)+"
BETWEEN = rf"[^\p{{L}}\p{{Nd}}{MARK}]+"

RULES_VERSION = 1  # raised when a text would be cut, or a form normalised, in another way

Segment = Callable[[list[str]], list[str]]


def _codes(settings: Settings) -> list[str]:
    return sorted({*settings.languages, *filter(None, [settings.lang])})


def _word_rules(settings: Settings) -> Profile:
    """Every language's elisions apply, but only the main one's letters: Turkish I is not English I."""
    elisions = sorted({start for code in _codes(settings) for start in profile(code).elisions})
    return replace(profile(settings.main_language), elisions=elisions)


class Tokenizer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.profile = _word_rules(settings)
        # What a source remembers, so that it is cut again when this differs.
        own = [
            code
            for code in _codes(settings)
            if profile(code).elisions or (profile(code).letters and code == settings.main_language)
        ]
        self.rules = " ".join([str(RULES_VERSION), *own])
        self.elisions = [f"(?i:{re.escape(start)})[{APOSTROPHES}ʼ]" for start in self.profile.elisions]
        pieces = [r"\S+", r"\s+"] if settings.pretokenized else [URL, EMAIL, *self.elisions, token_pattern(), BETWEEN]
        self.piece_pattern = "|".join(pieces)

    def needs_segmenting(self, texts: pl.Series) -> pl.Series:
        return texts.str.contains(f"[{segmenter.UNSPACED}]") & (not self.settings.pretokenized)

    def segmented(self, texts: pl.Series, segment: Segment = segmenter.segment) -> pl.Series:
        """The texts, with spaces between the words of every script."""
        places = self.needs_segmenting(texts).arg_true()
        return texts.clone().scatter(places, segment(texts.gather(places).to_list())) if len(places) else texts

    def pieces(self, segmented: pl.Series) -> pl.Series:
        """Each text as a list of tokens and of what lies between them. Joined, they are the text."""
        # Given as a column, the pattern keeps its warmed-up automaton between calls: 15 ms each.
        return segmented.str.extract_all(pl.Series([self.piece_pattern]).new_from_index(0, len(segmented)))

    def may_be_words(self, pieces: pl.Series) -> pl.Series:
        return pieces.str.contains(r"\p{L}") & ~pieces.str.contains(f"^(?:{URL}|{EMAIL})")

    def normalise(self, forms: pl.Series) -> pl.Series:
        """Null where nothing that counts as a word is left."""
        terms = normalise(forms, self.profile.letters)
        is_word = terms.str.contains(r"\p{L}")
        if self.settings.script:
            scripts = [*self.settings.script.split(","), "common"]
            allowed = "".join(rf"\p{{scx={script}}}" for script in scripts)
            is_word &= ~terms.str.contains(rf"[\p{{L}}--[{allowed}]]")
        return terms if is_word.all() else pl.select(pl.when(is_word).then(terms)).to_series()

    def terms(self, pieces: pl.Series) -> pl.Series:
        """Each piece's term, or null."""
        distinct = pieces.unique()
        forms = distinct.filter(self.may_be_words(distinct))
        return pieces.replace_strict(forms, self.normalise(forms), default=None, return_dtype=pl.String)

    def table(self, texts: pl.Series) -> pl.DataFrame:
        """One row per piece of the texts: `text` (its index), `form`, `term`."""
        pieces = self.pieces(self.segmented(texts)).to_frame("form").with_row_index("text")
        pieces = pieces.explode("form", empty_as_null=False, keep_nulls=False)
        return pieces.with_columns(term=self.terms(pieces["form"]))

    def words(self, texts: pl.Series) -> pl.DataFrame:
        return self.table(texts).drop_nulls("term")

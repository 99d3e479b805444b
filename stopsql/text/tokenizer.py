"""The one place where text is cut into words."""

from collections.abc import Callable
from dataclasses import replace

import polars as pl

from stopsql.text import cutting, markup, segmenter
from stopsql.text.patterns import BETWEEN_WORDS, EMAIL, NOT_A_WORD, OURS, URL, Classes, word_pattern
from stopsql.text.profiles import Profile
from stopsql.text.settings import Settings
from stopsql.text.terms import normalise, normalised, where

RULES_VERSION = 3  # raised when a text would be cut, or a form normalised, in another way

Segment = Callable[[list[bytes]], list[bytes]]


def _word_rules(settings: Settings) -> Profile:
    """Every language's elisions apply, but only the main one's other rules: Turkish I is not English I."""
    tags = {settings.main_language, *settings.languages}
    elisions = sorted({start for tag in tags for start in settings.profile_of(tag).elisions})
    return replace(settings.profile_of(settings.main_language), elisions=elisions)


class Tokenizer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.profile = _word_rules(settings)
        self.piece_pattern = r"\S+|\s+" if settings.pretokenized else self._pattern(OURS)
        self._address = f"^(?:{f'{URL}|{EMAIL}' if settings.pretokenized else NOT_A_WORD})"
        scripts = [*settings.script.split(","), "common"] if settings.script else []
        allowed = "".join(rf"\p{{scx={script}}}" for script in scripts)
        self._foreign = allowed and rf"[\p{{L}}--[{allowed}]]"

    @property
    def rules(self) -> dict[str, object]:
        """All that the languages and the release decide. Where it changes, the stored words are cut again."""
        names = ["letters", "elisions", "leading_apostrophe", "trailing_apostrophe"]
        return {"version": RULES_VERSION} | {name: getattr(self.profile, name) for name in names}

    def plain(self, texts: pl.Series) -> pl.Series:
        """The texts without their HTML tags and entities. Text that is already cut into tokens stays as it is."""
        if self.settings.pretokenized or texts.dtype != pl.String:
            return texts
        return where(texts, "|".join(markup.SIGNS), lambda some: pl.Series(map(markup.plain, some), dtype=pl.String))

    def needs_segmenting(self, texts: pl.Series) -> pl.Series:
        return texts.str.contains(f"[{segmenter.UNSPACED}]") & (not self.settings.pretokenized)

    def segmented(self, texts: pl.Series, segment: Segment = segmenter.segment_utf8) -> pl.Series:
        """The texts, with spaces between the words of every script."""
        if not len(places := self.needs_segmenting(texts).arg_true()):
            return texts
        segmented = segment(texts.gather(places).cast(pl.Binary).to_list())
        return texts.clone().scatter(places, pl.Series(segmented).cast(pl.String))

    def pieces(self, segmented: pl.Series) -> pl.Series:
        """Each text as a list of tokens and of what lies between them. Joined, they are the text."""
        if self.settings.pretokenized:
            return cutting.matches(segmented, self.piece_pattern)
        return cutting.cut(segmented, self._pattern)

    def _pattern(self, classes: Classes) -> str:
        return "|".join([NOT_A_WORD, word_pattern(self.profile, classes), BETWEEN_WORDS])

    def may_be_words(self, pieces: pl.Series) -> pl.Series:
        return pieces.str.contains(r"\p{L}") & ~pieces.str.contains(self._address)

    def normalise(self, forms: pl.Series) -> pl.Series:
        """Null where nothing that counts as a word is left."""
        terms = normalise(forms, self.profile.letters)
        is_word = terms.str.contains(r"\p{L}")
        if self._foreign:
            is_word &= ~terms.str.contains(self._foreign)
        return terms if is_word.all() else pl.select(pl.when(is_word).then(terms)).to_series()

    def term(self, piece: str) -> str | None:
        """As `terms`, for one piece and without polars."""
        import regex

        term = normalised(piece, self.profile.letters)
        is_foreign = self._foreign and regex.search(self._foreign, term, regex.VERSION1)
        is_word = regex.search(r"\p{L}", term) and not regex.search(self._address, piece, regex.VERSION1)
        return term if is_word and regex.search(r"\p{L}", piece) and not is_foreign else None

    def terms(self, pieces: pl.Series) -> pl.Series:
        """Each piece's term, or null."""
        distinct = pieces.unique()
        forms = distinct.filter(self.may_be_words(distinct))
        return pieces.replace_strict(forms, self.normalise(forms), default=None, return_dtype=pl.String)

    def table(self, texts: pl.Series) -> pl.DataFrame:
        """One row per piece of the texts: `text` (its index), `form`, `term`."""
        pieces = self.pieces(self.segmented(self.plain(texts))).to_frame("form").with_row_index("text")
        pieces = pieces.explode("form", empty_as_null=False, keep_nulls=False)
        return pieces.with_columns(term=self.terms(pieces["form"]))

    def words(self, texts: pl.Series) -> pl.DataFrame:
        return self.table(texts).drop_nulls("term")

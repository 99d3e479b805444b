"""The corpus's tokenizer and list as a plain function, for scikit-learn, gensim and bm25s."""

from collections.abc import Iterable, Mapping
from typing import Self

import polars as pl
import regex

from stopsql.errors import UsageError
from stopsql.explaining.languages import shares
from stopsql.lists.lookup import tokenizer_of
from stopsql.store import Database
from stopsql.store.seeds import evidence
from stopsql.text import markup, segmenter
from stopsql.text.guards import GUARD, Capitals, Compounds, with_guards
from stopsql.text.profiles import profile
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

MOST_REMEMBERED = 2_000_000
MISSING = ("nan", "<NA>", "NaT")  # as numpy and pandas show it


def text_or_empty(text: object) -> str:
    if isinstance(text, str):
        return text
    if text is None or str(text) in MISSING:
        return ""
    raise UsageError(f"a text is a str, or missing, and not a {type(text).__name__}")


def usual_capitals(db: Database, listed: list[str]) -> list[str]:
    """The capitalised spellings that mean nothing special: by the corpus, and by its languages."""
    by_corpus = db.frame_of_step("usual_capitals", listed_terms=pl.DataFrame({"term": listed}, {"term": pl.String}))
    by_language = (word for code in shares(db) for word in profile(code).capitalised.split())
    return [*by_corpus["form"], *(word[0].upper() + word[1:] for word in by_language)]


def compounds(settings: Settings, listed: Iterable[str]) -> Compounds:
    """Only where spaces stand between syllables, and the text has not been segmented."""
    spaced = [tag for tag in {settings.main_language, *settings.languages} if profile(tag).segmenter_note]
    if settings.pretokenized or not spaced:
        return Compounds()
    return Compounds.of(listed, evidence("lexicon", tuple(spaced))["term"])


class Analyzer:
    """Text in, terms out, without the stop words. It can be pickled with a model, and needs no database."""

    def __init__(
        self,
        settings: Settings,
        stop_words: Iterable[str] = (),
        usual_capitals: Iterable[str] = (),
        known: Mapping[str, str] | None = None,
    ):
        self.settings, self.stop_words = settings, frozenset(stop_words)
        self._capitals = Capitals.of(self.stop_words, usual_capitals)
        self._compounds = compounds(settings, self.stop_words)
        self._tokenizer = Tokenizer(settings)
        # A call to polars costs a millisecond, so one text at a time, the same pattern runs in Python.
        self._pieces = regex.compile(self._tokenizer.piece_pattern, regex.VERSION1).findall
        self._unspaced = regex.compile(f"[{segmenter.UNSPACED}]").search
        self._terms: dict[str, str | None] = dict(known or {})
        self._chunks: dict[str, list[str]] = {}

    @classmethod
    def of(cls, db: Database, stop_words: Iterable[str]) -> Self:
        known = db.frame(f"select form, term from term_forms order by frequency desc limit {MOST_REMEMBERED // 2}")
        tokenizer, listed = tokenizer_of(db), list(stop_words)
        return cls(tokenizer.settings, listed, usual_capitals(db, listed), dict(known.iter_rows()))

    def __reduce__(self) -> tuple[object, ...]:
        return Analyzer, (self.settings, self.stop_words, self._capitals.usual)

    def __call__(self, text: str | None) -> list[str]:
        text = text_or_empty(text)
        if not self.settings.pretokenized and any(sign in text for sign in markup.SIGNS):
            text = markup.plain(text)
        if self.stop_words and (places := [*self._capitals.places(text), *self._compounds.places(text)]):
            text = with_guards(text, places).replace("\n", " ")
        if not self.settings.pretokenized and not text.isascii() and self._unspaced(text):
            (text,) = segmenter.segment([text])
        if len(self._chunks) > MOST_REMEMBERED:
            self._chunks, self._terms = {}, {}
        chunks, known = text.split(" "), self._chunks
        if new := {chunk: self._pieces(chunk.replace(GUARD, "")) for chunk in chunks if chunk not in known}:
            terms = self._learn(piece for pieces in new.values() for piece in pieces)
            for chunk, pieces in new.items():
                words = [(piece, term) for piece in pieces if (term := terms.get(piece))]
                known[chunk] = [
                    term
                    for piece, term in words
                    if term not in self.stop_words or (GUARD in chunk and (len(words) == 1 or piece[0].isupper()))
                ]
        return [term for chunk in chunks for term in known[chunk]]

    def _learn(self, pieces: Iterable[str]) -> dict[str, str | None]:
        terms = self._terms
        if new := [piece for piece in pieces if piece not in terms and any(map(str.isalpha, piece))]:
            terms.update(zip(new, self._tokenizer.terms(pl.Series(new)), strict=True))
        return terms

"""The corpus's tokenizer and list as a plain function, for scikit-learn, gensim and bm25s."""

from collections.abc import Iterable, Mapping
from typing import Self

import polars as pl
import regex

from stopsql.store import Database
from stopsql.text import segmenter
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

MOST_REMEMBERED = 2_000_000


class Analyzer:
    """Text in, terms out, without the stop words. It can be pickled with a model, and needs no database."""

    def __init__(self, settings: Settings, stop_words: Iterable[str] = (), known: Mapping[str, str] | None = None):
        self.settings, self.stop_words = settings, frozenset(stop_words)
        self._tokenizer = Tokenizer(settings)
        # A call to polars costs a millisecond, so one text at a time, the same pattern runs in Python.
        self._pieces = regex.compile(self._tokenizer.piece_pattern, regex.VERSION1).findall
        self._unspaced = regex.compile(f"[{segmenter.UNSPACED}]").search
        self._terms: dict[str, str | None] = dict(known or {})
        self._chunks: dict[str, list[str]] = {}

    @classmethod
    def of(cls, db: Database, stop_words: Iterable[str]) -> Self:
        known = db.frame(f"select form, term from term_forms order by frequency desc limit {MOST_REMEMBERED // 2}")
        return cls(Settings.stored(db.settings()), stop_words, dict(known.iter_rows()))

    def __reduce__(self) -> tuple[object, ...]:
        return Analyzer, (self.settings, self.stop_words)

    def __call__(self, text: str) -> list[str]:
        if not self.settings.pretokenized and not text.isascii() and self._unspaced(text):
            (text,) = segmenter.segment([text])
        if len(self._chunks) > MOST_REMEMBERED:
            self._chunks, self._terms = {}, {}
        chunks, known = text.split(" "), self._chunks
        if new := {chunk: self._pieces(chunk) for chunk in chunks if chunk not in known}:
            terms = self._learn(piece for pieces in new.values() for piece in pieces)
            for chunk, pieces in new.items():
                known[chunk] = [term for piece in pieces if (term := terms.get(piece)) and term not in self.stop_words]
        return [term for chunk in chunks for term in known[chunk]]

    def _learn(self, pieces: Iterable[str]) -> dict[str, str | None]:
        terms = self._terms
        if new := [piece for piece in pieces if piece not in terms and any(map(str.isalpha, piece))]:
            terms.update(zip(new, self._tokenizer.terms(pl.Series(new)), strict=True))
        return terms

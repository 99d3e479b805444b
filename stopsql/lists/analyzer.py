"""The corpus's tokenizer and list as a plain function, for scikit-learn, gensim and bm25s."""

from collections.abc import Iterable, Mapping
from typing import Self

import polars as pl
import regex

from stopsql.errors import UsageError
from stopsql.lists.languages import shares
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
# What people search for, though the corpus's rules cut it: C++, C#, A+ and 3.14.
SOUGHT = r"\p{L}[\p{L}\p{Nd}]*(?:\+\+?|#)(?![\w+#])|\p{Nd}++(?:[.,]\p{Nd}++)++(?!\w)"


def text_or_empty(text: object) -> str:
    if isinstance(text, str):
        return text
    if text is None or str(text) in MISSING:
        return ""
    raise UsageError(f"a text is a str, or missing, and not a {type(text).__name__}")


def usual_capitals(db: Database, listed: list[str]) -> list[str]:
    """The capitalised spellings that mean nothing special: by the corpus, and by its languages."""
    by_corpus = db.frame_of_step("usual_capitals", listed_terms=pl.DataFrame({"term": listed}, {"term": pl.String}))
    settings = tokenizer_of(db).settings
    by_language = (word for code in shares(db) for word in settings.profile_of(code).capitalised.split())
    return [*by_corpus["form"], *(word[0].upper() + word[1:] for word in by_language)]


def compounds(settings: Settings, listed: Iterable[str]) -> Compounds:
    """Only where spaces stand between syllables, and the text has not been segmented."""
    spaced = [tag for tag in {settings.main_language, *settings.languages} if profile(tag).segmenter_note]
    if settings.pretokenized or not spaced:
        return Compounds()
    return Compounds.of(listed, evidence("lexicon", tuple(spaced))["term"])


class Analyzer:
    """Text in, terms out, without the stop words. It can be pickled with a model, and needs no database.

    `for_search`, it also gives what the corpus does not count as words, such as numbers and addresses.
    """

    def __init__(
        self,
        settings: Settings,
        stop_words: Iterable[str] = (),
        usual_capitals: Iterable[str] = (),
        known: Mapping[str, str] | None = None,
        known_compounds: Compounds | None = None,
        for_search: bool = False,
    ):
        self.settings, self.stop_words, self.for_search = settings, frozenset(stop_words), for_search
        self._capitals = Capitals.of(self.stop_words, usual_capitals)
        self._compounds = known_compounds or compounds(settings, self.stop_words)
        self._tokenizer = Tokenizer(settings)
        # The same pattern runs in Python, since a call to polars costs a millisecond, and may hang in a forked child.
        first = f"{SOUGHT}|" if for_search and not settings.pretokenized else ""
        self._pieces = regex.compile(first + self._tokenizer.piece_pattern, regex.VERSION1).findall
        self._unspaced = regex.compile(f"[{segmenter.UNSPACED}]").search
        self._terms: dict[str, str | None] = dict(known or {})
        self._chunks: dict[str, list[str]] = {}

    @classmethod
    def of(cls, db: Database, stop_words: Iterable[str], for_search: bool = False) -> Self:
        known = db.frame(f"select form, term from term_forms order by frequency desc limit {MOST_REMEMBERED // 2}")
        tokenizer, listed = tokenizer_of(db), list(stop_words)
        return cls(
            tokenizer.settings, listed, usual_capitals(db, listed), dict(known.iter_rows()), for_search=for_search
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Analyzer, (self.settings, self.stop_words, self._capitals.usual, None, self._compounds, self.for_search)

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
        for piece in pieces:
            if piece not in terms:
                terms[piece] = self._tokenizer.term(piece) if any(map(str.isalpha, piece)) else None
                if self.for_search and not terms[piece] and any(one.isalpha() or one.isdecimal() for one in piece):
                    terms[piece] = piece.lower()
        return terms

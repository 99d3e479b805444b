"""Marks the places where a listed word has to stay. Their context decides, so this sees whole texts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from unicodedata import normalize

import regex

from stopsql.text.segmenter import UNSPACED

GUARD = "\0\x01"  # no document holds NUL
REST = regex.compile(rf"[^\s{UNSPACED}]*")
_CAPITALISED = regex.compile(r"(?<![\p{L}\p{M}\p{Nd}])(\p{Lu}[\p{L}\p{M}]*)(?:['’][\p{L}\p{M}]*)*")
# What stands before a sentence. After Mrs. or J. comes a name.
_SENTENCE_START = regex.compile(
    r"""(?r)(?:\A|[\n\r]|(?:[:…]|,(?=\s*\p{Quotation_Mark})|(?<!(?<![\w-])\p{Lu}\p{Ll}{0,2})\p{Sentence_Terminal}))[^\p{L}\p{Nd}\n\r]*"""
)
_SMALL, _SMALL_START = regex.compile(r"\p{Ll}"), regex.compile(r"(?<![\p{L}\p{M}'’])\p{Ll}")
_LOOSELY = str.maketrans({"ı": "i", "\u0307": None, "’": "'"})
_PHRASE = regex.compile(r"(?:([\p{L}\p{M}]+)\s*)+")
LONGEST_COMPOUND = 4  # syllables
NEARBY = 200  # characters of a line, each way


def with_guards(text: str, places: Iterable[int]) -> str:
    bounds = [0, *sorted(set(places)), len(text)]
    return GUARD.join(text[start:end] for start, end in pairwise(bounds))


@dataclass(frozen=True)
class Capitals:
    """An acronym (WHO) or a capital in mid-sentence (vitamin A) means something, unless that is the usual spelling."""

    listed: frozenset[str]  # loosely, since a guard on a word that is not listed changes nothing
    usual: frozenset[str]  # forms that the corpus or the language usually writes with capitals, such as I

    @classmethod
    def of(cls, listed: Iterable[str], usual: Iterable[str]) -> Capitals:
        return cls(frozenset(map(_loose, listed)), frozenset(form.replace("’", "'") for form in usual))

    def places(self, text: str) -> list[int]:
        """Where the runs of characters that hold such a word end."""
        return [
            REST.match(text, word.end()).end()
            for word in _CAPITALISED.finditer(text)
            if (
                _loose(word[0]) in self.listed or _loose(word[1]) in self.listed or _loose(word[1]) + "'" in self.listed
            )
            and self._means_something(text, word.start(), word[0])
        ]

    def is_acronym(self, form: str) -> bool:
        return sum(map(str.isupper, form)) > 1 and form.isupper() and form.replace("’", "'") not in self.usual

    def _means_something(self, text: str, start: int, form: str) -> bool:
        end = start + len(form)
        if form.replace("’", "'") in self.usual and not (len(form) == 1 and text[end : end + 1] == "."):
            return False
        is_initial = len(form) == 1 and text[end : end + 1] in (".", ")")
        if not (self.is_acronym(form) or is_initial) and _SENTENCE_START.match(text, max(0, start - NEARBY), start):
            return False
        line = text[max(0, start - NEARBY) : start].rpartition("\n")[2] + text[start : end + NEARBY].partition("\n")[0]
        words = len(line.split())
        is_all_capitals = words > 1 and not _SMALL.search(line)
        is_title_case = words > 3 and not _SMALL_START.search(line) and not form.isupper()
        return not (is_all_capitals or is_title_case)


@dataclass(frozen=True)
class Compounds:
    """Vietnamese writes a word as several syllables. A listed syllable stays where it is part of such a word."""

    words: frozenset[str] = frozenset()

    @classmethod
    def of(cls, listed: Iterable[str], known: Iterable[str]) -> Compounds:
        """A word whose syllables are all listed may go, since nothing is left of it."""
        stops = set(listed)
        return cls(frozenset(word for word in known if 0 < len(stops & (parts := set(word.split()))) < len(parts)))

    def places(self, text: str) -> Iterator[int]:
        """Where the runs of characters that hold their syllables end."""
        for phrase in _PHRASE.finditer(text) if self.words else ():
            syllables, ends = [normalize("NFC", one.lower()) for one in phrase.captures(1)], phrase.ends(1)
            for first, size in product(range(len(syllables)), range(2, LONGEST_COMPOUND + 1)):
                if " ".join(syllables[first : first + size]) in self.words:
                    yield from (REST.match(text, end).end() for end in ends[first : first + size])


def _loose(word: str) -> str:
    return word.lower().translate(_LOOSELY)

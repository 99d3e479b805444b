"""Cuts texts into pieces with the smallest pattern that gives the same pieces as the whole one."""

from collections import Counter
from collections.abc import Callable

import polars as pl

from stopsql.text.patterns import BARE_WORD, LONE_WORD, LONE_WORD_PIECES, OURS, Classes

BLOCK = 256  # code points


def cut(texts: pl.Series, pattern_of: Callable[[Classes], str]) -> pl.Series:
    is_bare = texts.str.contains(BARE_WORD).fill_null(False)
    pieces, rest = texts.set(~is_bare, None).str.split(" "), texts.set(is_bare, None)  # each in a list of its own
    pieces, rest = _cut_some(pieces, rest, rest.str.contains(LONE_WORD), LONE_WORD_PIECES)
    # Over all of Unicode, the pattern outgrows its automaton's cache, and is four times as slow.
    alphabet = _usual_blocks(rest.drop_nulls())
    is_usual = ~rest.str.contains(rf"[[\p{{L}}\p{{M}}\p{{Nd}}]--{alphabet}]")
    pieces, rest = _cut_some(pieces, rest, is_usual, pattern_of(OURS.within(alphabet)))
    return _cut_some(pieces, rest, rest.is_not_null(), pattern_of(OURS))[0]


def matches(texts: pl.Series, pattern: str) -> pl.Series:
    # Given as a column, a pattern keeps its warmed-up automaton between calls: 15 ms each.
    return texts.str.extract_all(pl.Series([pattern]).new_from_index(0, len(texts)))


def _cut_some(pieces: pl.Series, rest: pl.Series, is_chosen: pl.Series, pattern: str) -> tuple[pl.Series, pl.Series]:
    """`rest` is null where a text has its `pieces` already."""
    if not (is_chosen := is_chosen.fill_null(False)).any():
        return pieces, rest
    return matches(rest.set(~is_chosen, None), pattern).zip_with(is_chosen, pieces), rest.set(is_chosen, None)


def _usual_blocks(texts: pl.Series) -> str:
    """A character class. Rare blocks are left out, so that it is the same for every batch of a corpus."""
    sample = texts.gather_every(len(texts) // 200 + 1).str.head(20).str.join("").item()
    counts = Counter(ord(character) // BLOCK for character in sample if character.isalpha())
    blocks = {0, 1} | {block for block, count in counts.items() if block < 32 and count > counts.total() / 20}
    return "[" + "".join(rf"\u{BLOCK * block:04x}-\u{BLOCK * block + BLOCK - 1:04x}" for block in sorted(blocks)) + "]"

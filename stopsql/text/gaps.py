"""What stands between words. The file keeps a gap's kind, never its text."""

from enum import IntEnum

import polars as pl

from stopsql.text.segmenter import PHRASE_BREAK

FIRST_FORM = 16  # smaller pieces are gaps


class Gap(IntEnum):
    """Files store these numbers. SQL asks for them by name, and for ranges of them, so their order matters."""

    EDGE = 0  # before a document's first piece, and after its last
    LINE = 1
    STOP = 2
    PAUSE = 3
    HYPHEN = 4
    MARK = 5
    SPACE = 6  # between phrases of a script that has no spaces between words
    NUMBER = 7
    OTHER = 8  # an address, or a word outside --script

    @property
    def symbol(self) -> str:
        """How a line of context shows it."""
        return ["", "¶", ".", ",", "-", "·", "", "#", "…"][self]

    @property
    def example(self) -> str:
        """A token that is read as this kind. Word joiners keep the line break from being stripped."""
        return ["", "\u2060\n\u2060", ".", ",", "-", "*", PHRASE_BREAK, "0", "www.example.org"][self]


PATTERNS = {
    Gap.OTHER: r"\p{L}",
    Gap.NUMBER: r"\p{N}",
    Gap.STOP: r"[\p{Sentence_Terminal}…]",
    Gap.PAUSE: r"\p{Terminal_Punctuation}",
    Gap.HYPHEN: "^[-‐‑־]$",
    Gap.MARK: r"[\p{P}\p{S}]",
    Gap.LINE: r"[\n\r\u2028\u2029]",
    Gap.SPACE: PHRASE_BREAK,
}


def gap_kinds(pieces: pl.Series) -> pl.Series:
    """The first kind that matches. Null for plain white space, which leaves no trace."""
    distinct = pieces.unique().to_frame("piece")
    kind = pl.coalesce(
        pl.when(pl.col("piece").str.contains(pattern)).then(gap.value) for gap, pattern in PATTERNS.items()
    )
    return pieces.replace_strict(distinct["piece"], distinct.select(kind).to_series(), return_dtype=pl.UInt32)

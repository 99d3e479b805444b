"""What stands between words. The file keeps a gap's kind, never its text."""

from enum import IntEnum

import numpy as np
import polars as pl

from stopsql.text.interning import Offsets
from stopsql.text.markup import BEFORE_HEADING
from stopsql.text.segmenter import PHRASE_BREAK
from stopsql.text.terms import APOSTROPHES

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
    # An apostrophe that touches a word. Another language's rules may make it a part of that word.
    OPENING = 9
    CLOSING = 10
    QUOTE = 11  # before a word that stands alone in double quotes
    CODE = 12  # before a word in code marks
    HEADING = 13  # before a heading, which runs to the end of its line
    TOKENS = 14  # opens a document that came as a list of tokens, which are never cut

    @property
    def symbol(self) -> str:
        """How a line of context shows it."""
        return ["", "¶", ".", ",", "-", "·", "", "#", "…"][self.plain]

    @property
    def plain(self) -> Gap:
        """The kind that it counts as, wherever its word's marks do not matter."""
        return self if self <= Gap.OTHER else {Gap.HEADING: Gap.LINE, Gap.TOKENS: Gap.EDGE}.get(self, Gap.MARK)

    @property
    def token(self) -> str:
        """A piece that is read as this kind. No document holds NUL."""
        return f"\0#{self.value}"


PATTERNS = {
    Gap.OTHER: r"\p{L}",
    Gap.NUMBER: r"\p{N}",
    Gap.HEADING: f"^{BEFORE_HEADING}",
    Gap.STOP: r"[\p{Sentence_Terminal}…]",
    Gap.PAUSE: r"\p{Terminal_Punctuation}",
    Gap.HYPHEN: "^[-‐‑־]$",
    Gap.MARK: r"[\p{P}\p{S}]",
    Gap.LINE: r"[\n\r\u2028\u2029]",
    Gap.SPACE: PHRASE_BREAK,
}
QUOTES = '["“”„«»]'


def gap_kinds(pieces: pl.Series) -> pl.Series:
    """The first kind that matches. Null for plain white space, which leaves no trace."""
    distinct, piece = pieces.unique().to_frame("piece"), pl.col("piece")
    kind = pl.coalesce(
        piece.str.extract(r"^\x00#(\d+)$").cast(pl.Int32),
        *(pl.when(piece.str.contains(pattern)).then(gap.value) for gap, pattern in PATTERNS.items()),
    )
    return pieces.replace_strict(distinct["piece"], distinct.select(kind).to_series(), return_dtype=pl.UInt32)


def in_context(pieces: pl.Series, is_word: pl.Series, offsets: Offsets) -> pl.Series:
    """The pieces of some chunks, with a token for each gap whose kind depends on the words that it touches."""
    places = (~is_word & pieces.str.contains(f"(?:[{APOSTROPHES}`]|{QUOTES})$")).arg_true().to_numpy().astype(np.int64)
    if not len(places):
        return pieces
    chunk = np.searchsorted(offsets, places, side="right") - 1

    def beside(values: pl.Series, distance: int) -> pl.Series:
        is_in_chunk = (offsets[chunk] <= places + distance) & (places + distance < offsets[chunk + 1])
        return values.gather(pl.Series(places + distance).set(pl.Series(~is_in_chunk), None))

    piece, follows, precedes = pl.col("piece"), pl.col("follows"), pl.col("precedes")

    def encloses(mark: str) -> pl.Expr:
        return precedes & piece.str.contains(rf"^[\s(\[]*{mark}+$") & pl.col("after").str.contains(f"^{mark}")

    found = pl.DataFrame(
        {"piece": pieces.gather(places), "follows": beside(is_word, -1), "precedes": beside(is_word, 1)}
    ).with_columns(after=beside(pieces, 2))
    is_apostrophe = piece.is_in(list(APOSTROPHES))
    kinds = (
        pl.when(is_apostrophe & precedes)
        .then(pl.lit(Gap.OPENING.token))
        .when(is_apostrophe & follows)
        .then(pl.lit(Gap.CLOSING.token))
        .when(is_apostrophe & (follows.is_not_null() | precedes.is_not_null()))
        .then(pl.lit(""))  # it is part of the punctuation beside it
        .when(encloses("`"))
        .then(pl.lit(Gap.CODE.token))
        .when(encloses(QUOTES))
        .then(pl.lit(Gap.QUOTE.token))
        .otherwise(piece)
    )
    return pieces.clone().scatter(places, found.select(kinds).to_series())

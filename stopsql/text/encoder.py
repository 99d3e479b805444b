"""Turns batches of text into integers, fast.

Text is split at spaces into chunks. Only a chunk that is new, about one in fifteen, meets the tokenizer.
"""

import threading
from dataclasses import dataclass

import numpy as np
import polars as pl

from stopsql.text.chunks import ChunkCache, Lookup
from stopsql.text.gaps import in_context
from stopsql.text.interning import Ids, Offsets, running_total
from stopsql.text.tokenizer import Segment, Tokenizer
from stopsql.text.vocabulary import Vocabulary

LONGEST_TOKEN = 10_000  # characters


@dataclass
class TokenTooLongError(Exception):
    document: int


@dataclass(frozen=True)
class Encoded:
    """Document i is pieces[offsets[i]:offsets[i + 1]]."""

    pieces: Ids
    terms: Ids
    offsets: Offsets


class Encoder:
    """May be called from several threads."""

    def __init__(self, vocabulary: Vocabulary, segment: Segment) -> None:
        self.vocabulary, self._tokenizer, self._segment = vocabulary, vocabulary.tokenizer, segment
        self._caches: dict[bool, ChunkCache] = {}
        self._lock = threading.Lock()

    def __call__(self, texts: pl.Series) -> Encoded:
        """`texts` holds strings, or lists of tokens that are not to be cut again."""
        is_cut = texts.dtype != pl.String
        cache = self._caches.get(is_cut)
        if cache is None or cache.is_full:
            cache = self._caches[is_cut] = ChunkCache()

        texts = self._tokenizer.plain(texts)
        lookup, offsets = _look_up(cache, texts)
        # Unsegmented chunks are never learnt, so they are among the new ones. Other text is spared a search.
        if not is_cut and self._tokenizer.needs_segmenting(lookup.new).any():
            lookup, offsets = _look_up(cache, self._tokenizer.segmented(texts, self._segment))

        if len(lookup.new):
            if is_cut:
                pieces, piece_offsets = lookup.new.str.strip_chars(), np.arange(len(lookup.new) + 1)
                is_word = self._tokenizer.may_be_words(pieces)
            else:
                pieces, piece_offsets, is_word = cut_chunks(self._tokenizer, lookup.new)
            for piece in (is_word & (pieces.str.len_bytes() > LONGEST_TOKEN)).arg_true():
                if len(pieces[piece]) > LONGEST_TOKEN:
                    chunk = lookup.missing[lookup.which_new == _owner(piece, piece_offsets)][0]
                    raise TokenTooLongError(_owner(chunk, offsets))
            with self._lock:
                cache.learn(lookup, self.vocabulary.ids(pieces, is_word), piece_offsets)

        ids, offsets = cache.expand(lookup.codes, offsets)
        return Encoded(ids, self.vocabulary.term_of_piece.values.take(ids), offsets)


def cut_chunks(tokenizer: Tokenizer, chunks: pl.Series) -> tuple[pl.Series, Offsets, pl.Series]:
    """Their pieces, where each chunk's begin, and which pieces may be words."""
    pieces, offsets = _flattened(tokenizer.pieces(chunks))
    is_word = tokenizer.may_be_words(pieces)
    return in_context(pieces, is_word, offsets), offsets, is_word


def _look_up(cache: ChunkCache, texts: pl.Series) -> tuple[Lookup, Offsets]:
    chunks, offsets = _flattened(texts.str.split(" ") if texts.dtype == pl.String else texts)
    return cache.look_up(chunks), offsets


def _flattened(lists: pl.Series) -> tuple[pl.Series, Offsets]:
    return lists.explode(empty_as_null=False), running_total(lists.list.len().to_numpy())


def _owner(item: int, offsets: Offsets) -> int:
    return int(np.searchsorted(offsets, item, side="right")) - 1

"""Remembers which pieces each chunk (a run of text between spaces) stands for."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from stopsql.text.interning import GrowingArray, Hashes, Ids, Offsets, Places, first_places, gathered, running_total
from stopsql.text.vocabulary import NOTHING

BITS = 22
SIZE = 1 << BITS
HAS_MORE = 1 << 31


@dataclass(frozen=True)
class Lookup:
    codes: NDArray[np.int64]  # of every chunk; not yet valid at `missing`
    missing: Places
    which_new: Places  # for each missing chunk, its place in `new`
    new: pl.Series
    new_hashes: Hashes


class ChunkCache:
    """A table of fixed size, keyed by a chunk's 64-bit hash; a newcomer evicts what was in its slot.

    A slot is one integer, the hash's low bits and then the chunk's code, so threads read it without a lock.
    """

    def __init__(self) -> None:
        self._slots = np.zeros(SIZE, np.uint64)
        self._first = GrowingArray(1)  # by code: the chunk's first piece, and whether it HAS_MORE
        self._bounds, self._more = GrowingArray(2), GrowingArray()  # more[bounds[code]:bounds[code + 1]]

    @property
    def is_full(self) -> bool:
        return max(self._first.size, self._more.size // 2) >= SIZE

    def look_up(self, chunks: pl.Series) -> Lookup:
        hashes = chunks.hash().to_numpy()
        codes = self._slots.take((hashes >> (64 - BITS)).view(np.int64))
        codes ^= hashes << BITS  # leaves the code alone if the hash matches
        missing = np.flatnonzero(codes >= SIZE)
        is_new, which_new = _without_most_repeats(hashes[missing])
        new = missing[is_new]
        return Lookup(codes.view(np.int64), missing, which_new, gathered(chunks, new), hashes[new])

    def learn(self, lookup: Lookup, pieces: Ids, offsets: Offsets) -> None:
        """New chunk i stands for pieces[offsets[i]:offsets[i + 1]]. For one thread at a time."""
        is_kept = pieces != NOTHING
        pieces, offsets = pieces[is_kept], running_total(is_kept)[offsets]
        sizes = np.diff(offsets)
        starts = offsets[:-1][sizes > 0]
        first = np.full(len(sizes), NOTHING, np.uint32)
        first[sizes > 0] = pieces[starts]
        first[sizes > 1] |= HAS_MORE
        codes = np.arange(len(sizes), dtype=np.uint64) + self._first.size
        self._bounds.extend(self._more.size + np.cumsum(np.maximum(sizes - 1, 0)))
        self._more.extend(np.delete(pieces, starts))
        self._first.extend(first)
        lookup.codes[lookup.missing] = codes[lookup.which_new]
        fits = codes < SIZE
        self._slots[lookup.new_hashes[fits] >> (64 - BITS)] = (lookup.new_hashes << BITS | codes)[fits]

    def expand(self, codes: NDArray[np.int64], offsets: Offsets) -> tuple[Ids, Offsets]:
        """From chunks to pieces, with the offsets of their documents. Most chunks are one piece."""
        pieces = self._first.values.take(codes)
        longer = np.flatnonzero(pieces >= HAS_MORE)
        pieces &= HAS_MORE - 1
        starts = self._bounds.values.take(codes[longer])
        sizes = self._bounds.values.take(codes[longer] + 1) - starts
        added = running_total(sizes)
        more = self._more.values.take(np.repeat(starts - added[:-1], sizes) + np.arange(added[-1]))
        pieces = np.insert(pieces, np.repeat(longer + 1, sizes), more)
        offsets = offsets + added[np.searchsorted(longer, offsets)]
        blanks = np.flatnonzero(pieces == NOTHING)
        return np.delete(pieces, blanks) if len(blanks) else pieces, offsets - np.searchsorted(blanks, offsets)


def _without_most_repeats(hashes: Hashes) -> tuple[NDArray[np.bool_], Places]:
    """Which hashes are kept, and for each hash its place among those. The few that find their slot taken by another
    are kept every time, which costs less than sorting."""
    bits, places = len(hashes).bit_length() + 1, np.arange(len(hashes))
    slots = (hashes >> (64 - bits)).view(np.int64)
    first = first_places(slots, 1 << bits)[slots]
    first = np.where(hashes[first] == hashes, first, places)
    is_kept = first == places
    return is_kept, running_total(is_kept)[first]

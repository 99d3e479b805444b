"""Numbers distinct strings, so that costly work is done once for each.

Strings are known by a 64-bit hash, which is faster than comparing them, and takes less memory. Among a million
distinct strings, two share a hash in about one load of thirty million.
"""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

Ids = NDArray[np.uint32]
Hashes = NDArray[np.uint64]
Places = NDArray[np.intp]
Offsets = NDArray[np.int64]


def running_total(sizes: NDArray[np.integer] | NDArray[np.bool_]) -> Offsets:
    """From 0 to the sum: one longer than `sizes`."""
    totals = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=totals[1:])
    return totals


class GrowingArray:
    """Append-only, so one thread may read the start of it while another adds to its end."""

    def __init__(self, first: int = 0) -> None:
        self.values: Ids = np.zeros(max(first, 1024), np.uint32)
        self.size = first

    def extend(self, more: NDArray[np.integer]) -> None:
        end = self.size + len(more)
        if end > len(self.values):
            self.values = np.concatenate([self.values[: self.size], np.zeros(end, np.uint32)])
        self.values[self.size : end] = more
        self.size = end


class HashIndex:
    """Ids by 64-bit hash, in two sorted arrays: 12 bytes an entry, and looked up in order."""

    def __init__(self, hashes: Hashes, ids: Ids) -> None:
        order = np.argsort(hashes)
        self._hashes, self._ids = hashes[order], ids[order]

    def ids(self, hashes: Hashes, of_new: Callable[[Places], Ids]) -> Ids:
        """`of_new` gets the first place in `hashes` of each that is new, in order, and gives their ids."""
        distinct, which = np.unique(hashes, return_inverse=True)
        slots = np.searchsorted(self._hashes, distinct)
        is_new = slots == len(self._hashes)
        is_new[~is_new] = self._hashes[slots[~is_new]] != distinct[~is_new]
        ids = np.empty(len(distinct), np.uint32)
        ids[~is_new] = self._ids[slots[~is_new]]
        if is_new.any():
            places, ranks = _in_order(first_places(which, len(distinct))[is_new], len(hashes))
            ids[is_new] = new_ids = of_new(places)[ranks]
            self._hashes = np.insert(self._hashes, slots[is_new], distinct[is_new])
            self._ids = np.insert(self._ids, slots[is_new], new_ids)
        return ids[which]


class Memo:
    """A function from strings to ids that is computed once for each distinct string. For one thread at a time."""

    def __init__(self, compute: Callable[[pl.Series], Ids], known: pl.Series, ids: Ids) -> None:
        self._compute, self._index = compute, HashIndex(known.hash().to_numpy(), ids)

    def __call__(self, strings: pl.Series) -> Ids:
        return self._index.ids(strings.hash().to_numpy(), lambda places: self._compute(gathered(strings, places)))


def gathered(strings: pl.Series, places: Places) -> pl.Series:
    """As a copy. Otherwise they point into the buffers that they came from, which are slow to read and stay alive."""
    return strings.gather(places) + ""


def first_places(which: Places, count: int) -> Places:
    """Where each number below `count` first stands in `which`."""
    places = np.empty(count, np.intp)
    places[which[::-1]] = np.arange(len(which))[::-1]
    return places


def _in_order(places: Places, size: int) -> tuple[Places, Places]:
    """Distinct places below `size` sorted, and where each went. Strings are gathered five times as fast in order."""
    is_taken = np.zeros(size, bool)
    is_taken[places] = True
    return np.flatnonzero(is_taken), running_total(is_taken)[places]

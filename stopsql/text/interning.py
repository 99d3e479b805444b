"""Numbers distinct strings, so that costly work is done once for each."""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

Ids = NDArray[np.uint32]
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


class Memo:
    """A function from strings to ids that is computed once for each distinct string. For one thread at a time."""

    def __init__(self, compute: Callable[[pl.Series], Ids]) -> None:
        self._compute = compute
        self._ids = GrowingArray()
        # polars numbers strings 0, 1, 2, … and forgets them when the last series of their type goes.
        self._anchor = pl.Series(dtype=pl.Categorical(pl.Categories.random()))

    def __call__(self, strings: pl.Series) -> Ids:
        codes = self._codes(strings)
        unseen = np.flatnonzero(codes >= self._ids.size)
        if len(unseen):
            new_codes = codes[unseen] - self._ids.size
            places = np.empty(int(new_codes.max()) + 1, np.uint32)
            places[new_codes] = unseen
            self._ids.extend(self._compute(strings.gather(places)))
        return self._ids.values.take(codes)

    def preload(self, strings: pl.Series, ids: Ids) -> None:
        """Start from known answers for these distinct strings."""
        self._ids = GrowingArray(len(strings))
        self._ids.values[self._codes(strings)] = ids

    def _codes(self, strings: pl.Series) -> Ids:
        return strings.cast(self._anchor.dtype).to_physical().to_numpy()

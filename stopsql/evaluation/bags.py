"""Documents as a matrix of term counts."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import sparse

from stopsql.store import Database

Stem = Callable[[list[str]], list[str]]


@dataclass(frozen=True)
class Bags:
    counts: Any  # documents × terms
    terms: pl.Series
    stem: Stem | None

    @classmethod
    def read(cls, db: Database, doc_ids: pl.Series, stem: Stem | None) -> Self:
        cells = db.frame_of_step("count_matrix", wanted_documents=doc_ids.to_frame("doc_id").with_row_index("place"))
        terms = cells.unique("col").sort("col")["term"]
        places = cells["row"].to_numpy().astype(np.int32), cells["col"].to_numpy().astype(np.int32)
        return cls(
            sparse.csr_array((cells["n"].to_numpy().astype(float), places), (len(doc_ids), len(terms))), terms, stem
        )

    @cached_property
    def features(self) -> list[str]:
        """What each term counts as."""
        return self.stem(self.terms.to_list()) if self.stem else self.terms.to_list()

    def without(self, stop_words: Collection[str]) -> tuple[Any, list[str]]:
        """The counts and their features. Words are stopped before they are stemmed, as engines do it."""
        kept = np.flatnonzero(~self.terms.is_in(list(stop_words)).to_numpy())
        names, columns = np.unique(np.array(self.features, object)[kept], return_inverse=True)
        places = kept.astype(np.int32), columns.astype(np.int32)
        return self.counts @ sparse.csr_array((np.ones(len(kept)), places), (len(self.terms), len(names))), list(names)

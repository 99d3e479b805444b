"""Adds up the counts of batch after batch, in memory that only the vocabulary makes grow."""

import numpy as np
import polars as pl

from stopsql.budget import Budget
from stopsql.loading.counting import Counted
from stopsql.store import Database
from stopsql.templates import render
from stopsql.text.vocabulary import Vocabulary

COUNT_BYTES = 12


class Sums:
    def __init__(self, db: Database, vocabulary: Vocabulary, budget: Budget) -> None:
        self._db, self._vocabulary = db, vocabulary
        self._most_waiting = budget.total // 12 // COUNT_BYTES
        self._waiting = [pl.DataFrame(schema=dict.fromkeys(["term_id", "n", "length"], pl.UInt32))]
        self._has_partial_sums = False
        self._piece_frequency = np.zeros(0, np.int64)
        self._first_new_form = vocabulary.term_of_piece.size

    def add(self, batch: Counted) -> None:
        if (size := self._vocabulary.term_of_piece.size) > len(self._piece_frequency):
            self._piece_frequency = np.concatenate([self._piece_frequency, np.zeros(size, np.int64)])
        np.add.at(self._piece_frequency, batch.pieces, 1)
        self._waiting.append(batch.counts)
        if sum(map(len, self._waiting)) > self._most_waiting:
            self.finish()

    def finish(self) -> None:
        """Leaves the totals in the temporary table `partial_sums`."""
        sums = render("loading/running_sums" if self._has_partial_sums else "statistics/sums")
        with self._db.seeing(counts=pl.concat(self._waiting, rechunk=False)):
            self._db.run(f"create or replace temp table partial_sums as {sums}")
        self._waiting, self._has_partial_sums = self._waiting[:1], True

    def forms(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The forms that the file had and these batches used, and the new ones, with their frequencies."""
        old = np.flatnonzero(self._piece_frequency[: self._first_new_form])
        new = pl.concat(self._vocabulary.new_forms, rechunk=False)
        return (
            pl.DataFrame({"form_id": old, "frequency": self._piece_frequency[old]}),
            new.with_columns(frequency=self._piece_frequency[new["form_id"].to_numpy()]),
        )

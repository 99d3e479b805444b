"""Adds up the counts of batch after batch, in memory that only the vocabulary makes grow."""

import numpy as np
import polars as pl

from stopsql.budget import Budget
from stopsql.loading.counting import Counted
from stopsql.store import Database
from stopsql.text.vocabulary import Vocabulary

COLUMNS = ["term_id", "n", "length"]


class Sums:
    def __init__(self, db: Database, vocabulary: Vocabulary, budget: Budget) -> None:
        self._db, self._vocabulary = db, vocabulary
        # Counts wait here, since a few large queries are much cheaper than one a batch.
        self._waiting, self._filled = np.empty((len(COLUMNS), budget.waiting_counts), np.uint32), 0
        self._aside: str | None = None  # a temporary table
        self._piece_frequency = np.zeros(0, np.int64)
        self._first_new_form = vocabulary.term_of_piece.size

    def add(self, batch: Counted) -> None:
        if (size := self._vocabulary.term_of_piece.size) > len(self._piece_frequency):
            self._piece_frequency = np.concatenate([self._piece_frequency, np.zeros(size, np.int64)])
        self._piece_frequency[: len(batch.piece_counts)] += batch.piece_counts
        counts = batch.counts
        while len(counts):
            if not (room := self._waiting.shape[1] - self._filled):
                self._add_up()
                continue
            fitting, counts = counts[:room], counts[room:]
            for waiting, name in zip(self._waiting, COLUMNS, strict=True):
                waiting[self._filled : self._filled + len(fitting)] = fitting[name].to_numpy()
            self._filled += len(fitting)

    def of_terms(self, first: int, last: int) -> str:
        """Gives the name of a temporary table that holds the totals of the terms with these ids."""
        return self._db.table_of_step("sums_of_range", counts=self._counts(), aside=self._aside, first=first, last=last)

    def _add_up(self) -> None:
        if self._aside:
            self._db.run_step("set_sums_aside", counts=self._counts(), aside=self._aside)
        else:
            self._aside = self._db.table_of_step("sums", counts=self._counts())
        self._filled = 0

    def _counts(self) -> pl.DataFrame:
        return pl.DataFrame(dict(zip(COLUMNS, self._waiting[:, : self._filled], strict=True)))

    def forms(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The forms that the file had and these batches used, and the new ones, with their frequencies."""
        old = np.flatnonzero(self._piece_frequency[: self._first_new_form])
        new = pl.concat(self._vocabulary.new_forms, rechunk=False)
        return (
            pl.DataFrame({"form_id": old, "frequency": self._piece_frequency[old]}),
            new.with_columns(frequency=self._piece_frequency[new["form_id"].to_numpy()]),
        )

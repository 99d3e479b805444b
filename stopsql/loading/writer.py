"""Tokenises batches on every core, and writes them to the file in order."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import polars as pl

from stopsql.budget import Budget
from stopsql.errors import StopsqlError
from stopsql.loading.counting import Counted, count
from stopsql.loading.sums import Sums
from stopsql.parallel import map_ahead, segment_in_processes
from stopsql.store import Database
from stopsql.text.encoder import LONGEST_TOKEN, Encoder, TokenTooLongError
from stopsql.text.tokenizer import Tokenizer
from stopsql.text.vocabulary import Vocabulary

Origin = Callable[[pl.DataFrame, int], str]


def next_doc_id(db: Database) -> int:
    return int(db.value("select coalesce(max(doc_id), 0) + 1 from documents"))


class Writer:
    def __init__(self, db: Database, tokenizer: Tokenizer, budget: Budget, origin: Origin) -> None:
        self._db, self._budget, self._origin = db, budget, origin
        self._vocabulary = Vocabulary(
            tokenizer,
            db.frame("select form_id, form, term_id from forms"),
            db.frame("select term_id, term from term_sums"),
        )
        self._encode = Encoder(self._vocabulary, partial(segment_in_processes, workers=budget.workers))
        self._sums = Sums(db, self._vocabulary, budget)
        self._first_doc_id = next_doc_id(db)

    def write(self, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Yields each batch's rows of `documents` once they are written."""
        doc_id = self._first_doc_id
        for batch, counted in map_ahead(self._count, batches, self._budget.workers):
            documents = batch.with_row_index("doc_id").with_columns(length=counted.lengths)
            for table, rows in [("documents", documents), ("passages", counted.passages)]:
                self._db.insert(table, rows.with_columns(pl.col("doc_id").cast(pl.Int64) + doc_id))
            self._sums.add(counted)
            doc_id += len(batch)
            yield documents
        self._sums.finish()
        self._write_vocabulary()

    def _count(self, batch: pl.DataFrame) -> tuple[pl.DataFrame, Counted]:
        try:
            return batch.select("source_id", "name", "label", "content_hash"), count(self._encode(batch["text"]))
        except TokenTooLongError as error:
            raise StopsqlError(
                f"{self._origin(batch, error.document)}: a word is over {LONGEST_TOKEN:,} characters long; "
                r"remove such runs with --strip '[[:alnum:]]{200,}'"
            ) from None

    def _write_vocabulary(self) -> None:
        old_forms, new_forms = self._sums.forms()
        new_terms = pl.concat(self._vocabulary.new_terms, rechunk=False)
        with self._db.seeing(old_forms=old_forms, new_forms=new_forms, new_terms=new_terms):
            self._db.run_step("loading/add", is_append=self._first_doc_id > 1)

"""Tokenises batches on every core, and writes their words and sums to the file."""

from collections.abc import Callable, Iterable, Iterator

import polars as pl

from stopsql.budget import Budget
from stopsql.errors import StopsqlError
from stopsql.loading.counting import Counted, count
from stopsql.loading.sums import Sums
from stopsql.messages import option
from stopsql.parallel import Segmenters, map_ahead
from stopsql.store import Database
from stopsql.text.encoder import LONGEST_TOKEN, Encoder, TokenTooLongError
from stopsql.text.tokenizer import Tokenizer
from stopsql.text.vocabulary import Vocabulary

Origin = Callable[[pl.DataFrame, int], str]


class Writer:
    def __init__(self, db: Database, tokenizer: Tokenizer, budget: Budget, origin: Origin) -> None:
        self._db, self._budget, self._origin = db, budget, origin
        forms, terms = (
            db.frame("select form_id, form, term_id from forms"),
            db.frame("select term_id, term from term_sums"),
        )
        self._vocabulary, self._is_append = Vocabulary(tokenizer, forms, terms), len(terms) > 0
        self._encode = Encoder(self._vocabulary, Segmenters(budget.workers))
        self._sums = Sums(db, self._vocabulary, budget)

    def write(self, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Stores the words of each `doc_id`'s `text`. Yields each batch with its `length` in the place of that."""
        for batch, counted in map_ahead(self._count, batches, self._budget.workers):
            doc_ids = batch["doc_id"].gather(counted.passages["doc_id"])
            self._db.insert("passages", counted.passages.with_columns(doc_ids))
            self._sums.add(counted)
            yield batch.with_columns(length=counted.lengths)
        self._write_vocabulary()

    def _count(self, batch: pl.DataFrame) -> tuple[pl.DataFrame, Counted]:
        try:
            return batch.drop("text"), count(self._encode(batch["text"]))
        except TokenTooLongError as error:
            strip = option("strip", "[[:alnum:]]{200,}")
            raise StopsqlError(
                t"{self._origin(batch, error.document)}: a word is over {LONGEST_TOKEN:,} characters long; "
                t"remove such runs with {strip}"
            ) from None

    def _write_vocabulary(self) -> None:
        new_terms, step = pl.concat(self._vocabulary.new_terms, rechunk=False), self._budget.terms_at_once
        for first in range(0, self._vocabulary.next_term, step):
            self._db.run_step(
                "add_terms",
                sums=self._sums.of_terms(first, last := first + step - 1),
                new_terms=new_terms.filter(pl.col("term_id").is_between(first, last)),
                is_append=self._is_append,
            )
        old_forms, new_forms = self._sums.forms()
        self._db.run_step("add_forms", old_forms=old_forms, new_forms=new_forms)

"""Tokenises batches on every core, and writes them to the file in order."""

from collections.abc import Callable, Iterable, Iterator

import polars as pl

from stopsql.budget import Budget
from stopsql.errors import StopsqlError
from stopsql.loading.counting import Counted, count
from stopsql.loading.duplicates import REPEAT
from stopsql.loading.kept_columns import with_room_made
from stopsql.loading.sums import Sums
from stopsql.messages import option
from stopsql.parallel import Segmenters, map_ahead
from stopsql.store import Database
from stopsql.text.encoder import LONGEST_TOKEN, Encoder, TokenTooLongError
from stopsql.text.tokenizer import Tokenizer
from stopsql.text.vocabulary import Vocabulary

Origin = Callable[[pl.DataFrame, int], str]


def next_doc_id(db: Database) -> int:
    ids = "select doc_id from documents union all select doc_id from stopsql_dropped"
    return int(db.value(f"select coalesce(max(doc_id), 0) + 1 from ({ids})"))


def _reusable_forms(db: Database, tokenizer: Tokenizer) -> pl.DataFrame:
    """A source that was read under other rules keeps its terms, but new text must not get them."""
    if not db.value("select bool_or(word_rules is distinct from $now) from sources", now=tokenizer.rules):
        return db.frame("select form_id, form, term_id from forms")
    forms = db.frame("select form_id, form, term_id, term from forms inner join term_sums using (term_id)")
    return forms.with_columns(form=pl.when(tokenizer.normalise(forms["form"]) == forms["term"]).then("form"))


class Writer:
    def __init__(self, db: Database, tokenizer: Tokenizer, budget: Budget, origin: Origin) -> None:
        self._db, self._budget, self._origin = db, budget, origin
        self._vocabulary = Vocabulary(
            tokenizer,
            _reusable_forms(db, tokenizer),
            db.frame("select term_id, term from term_sums"),
        )
        self._encode = Encoder(self._vocabulary, Segmenters(budget.workers))
        self._sums = Sums(db, self._vocabulary, budget)
        self._first_doc_id = next_doc_id(db)

    def write(self, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Yields each batch's documents once they are written. Those marked as a repeat are stored as dropped."""
        doc_id = self._first_doc_id
        for batch, counted in map_ahead(self._count, batches, self._budget.workers):
            documents = batch.with_row_index("doc_id").with_columns(length=counted.lengths)
            documents = with_room_made(self._db, documents)
            tables = {"documents": documents, "passages": counted.passages}
            if REPEAT in batch:
                tables["documents"] = documents.remove(REPEAT).drop(REPEAT)
                tables["stopsql_dropped"] = documents.filter(REPEAT).drop(REPEAT, "length")
            for table, rows in tables.items():
                self._db.insert(table, rows.with_columns(pl.col("doc_id").cast(pl.Int64) + doc_id))
            self._sums.add(counted)
            doc_id += len(batch)
            yield documents
        self._write_vocabulary()

    def _count(self, batch: pl.DataFrame) -> tuple[pl.DataFrame, Counted]:
        texts = batch["text"]
        if REPEAT in batch:
            nothing = pl.lit("" if texts.dtype == pl.String else [], texts.dtype)
            texts = batch.select(pl.when(REPEAT).then(nothing).otherwise("text")).to_series()
        try:
            return batch.drop("text", "row", "continues"), count(self._encode(texts))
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
                is_append=self._first_doc_id > 1,
            )
        old_forms, new_forms = self._sums.forms()
        self._db.run_step("add_forms", old_forms=old_forms, new_forms=new_forms)

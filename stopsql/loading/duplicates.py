"""Exact duplicates, known by a hash of their text."""

import numpy as np
import polars as pl
from xxhash import xxh3_64_intdigest

from stopsql.reading.batches import as_strings
from stopsql.store import Database
from stopsql.text.interning import HashIndex, Ids, Places

BLANK = xxh3_64_intdigest(b"")
DOCUMENTS_AT_ONCE = 1_000_000
NO_DOCUMENTS = pl.DataFrame(schema={"doc_id": pl.Int64})


def hashed(batch: pl.DataFrame) -> pl.DataFrame:
    """xxh3, because the hash is stored, and polars' own changes between releases."""
    texts = as_strings(batch["text"]).str.strip_chars()
    if texts.str.contains("\r", literal=True).any():
        texts = texts.str.replace_all("\r\n?", "\n")
    hashes = np.fromiter(map(xxh3_64_intdigest, texts.cast(pl.Binary).to_list()), np.uint64, len(batch))
    return batch.with_columns(content_hash=hashes)


class Repeats:
    """Blanks the texts that one load has already read, to spare cutting them. `misplaced_copies` then drops them."""

    def __init__(self) -> None:
        self._seen = HashIndex(np.empty(0, np.uint64), np.empty(0, np.uint32))

    def __call__(self, batch: pl.DataFrame) -> pl.DataFrame:
        is_repeat = (batch["content_hash"] != BLANK).to_numpy(writable=True)

        def note_firsts(firsts: Places) -> Ids:
            is_repeat[firsts] = False
            return np.zeros(len(firsts), np.uint32)

        self._seen.ids(batch["content_hash"].to_numpy(), note_firsts)
        nothing = pl.lit("" if batch["text"].dtype == pl.String else [], batch["text"].dtype)
        return batch.with_columns(text=pl.when(is_repeat).then(nothing).otherwise("text"))


def count_duplicates(db: Database) -> int:
    return int(_in_parts(db, "duplicate_count")["duplicates"].sum())


def misplaced_copies(db: Database, leaving: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Without the documents `leaving`: those that --dedupe drops, and the dropped ones that count again."""
    if not db.value("select bool_or(is_deduped) from sources"):
        return NO_DOCUMENTS, NO_DOCUMENTS
    copies = _in_parts(db, "misplaced_copies", leaving=leaving, blank=BLANK)
    return copies.filter(is_in=True).select("doc_id"), copies.filter(is_in=False).select("doc_id")


def _in_parts(db: Database, step: str, **arguments: object) -> pl.DataFrame:
    """DuckDB needs more than a small budget to group millions of documents at once."""
    parts = db.frame_of_step("documents_at_hand")["documents"].item() // DOCUMENTS_AT_ONCE + 1
    return pl.concat(db.frame_of_step(step, parts=parts, part=part, **arguments) for part in range(parts))

"""Exact duplicates, known by a hash of their text."""

from collections import Counter

import numpy as np
import polars as pl
from xxhash import xxh3_64_intdigest

from stopsql.reading.batches import as_strings
from stopsql.store import Database
from stopsql.text.interning import HashIndex, Ids, Places

BLANK = xxh3_64_intdigest(b"")


def hashed(batch: pl.DataFrame) -> pl.DataFrame:
    """xxh3, because the hash is stored, and polars' own changes between releases."""
    texts = as_strings(batch["text"]).str.strip_chars()
    if texts.str.contains("\r", literal=True).any():
        texts = texts.str.replace_all("\r\n?", "\n")
    hashes = np.fromiter(map(xxh3_64_intdigest, texts.cast(pl.Binary).to_list()), np.uint64, len(batch))
    return batch.with_columns(content_hash=hashes)


class Deduplicator:
    """Keeps the first of each text. Blank documents all stay, so that their ids still resolve."""

    def __init__(self, db: Database) -> None:
        hashes = db.frame("select distinct content_hash from documents").to_series().to_numpy()
        self._seen = HashIndex(hashes, np.zeros(len(hashes), np.uint32))
        self.dropped: Counter[int] = Counter()  # by source

    def __call__(self, batch: pl.DataFrame) -> pl.DataFrame:
        is_kept = (batch["content_hash"] == BLANK).to_numpy(writable=True)

        def keep(firsts: Places) -> Ids:
            is_kept[firsts] = True
            return np.zeros(len(firsts), np.uint32)

        self._seen.ids(batch["content_hash"].to_numpy(), keep)
        self.dropped.update(batch["source_id"].filter(~is_kept))
        return batch.filter(is_kept)

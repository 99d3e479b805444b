"""What runs on the executors. Frames travel between tasks as Parquet bytes."""

import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.budget import Budget
from stopsql.loading.load import add_documents
from stopsql.loading.preparing import prepare
from stopsql.reading.options import ReadOptions
from stopsql.screen.scoring import SAMPLE_SIZE, draw_sample
from stopsql.spark.partitions import Item, sources_of
from stopsql.templates import render
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

# Each additive result of a task: its key, and its query.
SUMS = {
    "terms": ("term", "select * exclude (term_id) from term_sums"),
    "forms": ("term, form", "select * from term_forms"),
    "label_terms": (
        "term, label",
        "select c.* exclude (term_id), term from label_terms c join term_sums using (term_id)",
    ),
    "labels": ("label", "select * from labels"),
    "size": ("whole", "select true as whole, * from corpus_size"),
    "skipped": ("reason", "select reason, count(*) as skipped from skipped group by reason"),
}
Key = tuple[str, int]  # which result, and which bucket of it


def count_partition(
    items: Iterator[Item], options: ReadOptions, settings: Settings, buckets: int
) -> Iterator[tuple[Key, bytes]]:
    os.environ["STOPSQL_THREADS"] = "1"  # Spark gives a task one core
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="stopsql-"))
        sources, skipped = dict(enumerate(sources_of(items, cleanup))), []
        db = cleanup.enter_context(store.writing(Path(folder, "part.duckdb"), options.budget))
        tokenizer = Tokenizer(prepare(db, settings, replace=False))
        add_documents(db, sources, options, tokenizer, skip=lambda reason, what: skipped.append(reason))
        db.hold(skipped=pl.DataFrame({"reason": skipped}, {"reason": pl.String}))
        db.keep("statistics/label_terms", terms="term_sums")
        for name, (_, query) in SUMS.items():
            sums = db.frame(query)
            if "term" not in sums.columns:
                yield (name, 0), packed(sums)
                continue
            bucket = sums["term"].hash() % buckets
            for number in range(buckets):
                yield (name, number), packed(sums.filter(bucket == number))
        draw_sample(db)
        yield ("sample", 0), packed(db.step("spark/partition_sample"))


def add_up(name: str, parts: Iterable[bytes]) -> bytes:
    """A few parts at a time, so that memory does not grow with the number of partitions."""
    with store.in_memory(Budget()) as db:

        def total(frames: list[pl.DataFrame]) -> pl.DataFrame:
            with db.seeing(partial_sums=pl.concat(frames, how="vertical_relaxed")):
                return db.frame(render("spark/total", keys=SUMS[name][0]))

        frames: list[pl.DataFrame] = []
        for part in parts:
            frames.append(unpacked(part))
            if len(frames) == 32:
                frames = [total(frames)]
        return packed(total(frames))


def thinned(sample: bytes, tokens: int) -> bytes:
    """A partition drew as if it were the whole corpus; this keeps its fair share."""
    return packed(unpacked(sample).filter(pl.col("lot") < 2**32 * SAMPLE_SIZE / tokens))


def packed(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(buffer := io.BytesIO(), statistics=False)
    return buffer.getvalue()


def unpacked(data: bytes) -> pl.DataFrame:
    return pl.read_parquet(data)

"""What runs on the executors. Frames travel between tasks as Parquet bytes."""

import io
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.budget import Budget
from stopsql.errors import StopsqlError
from stopsql.loading.load import add_documents, whole_texts
from stopsql.loading.preparing import prepare
from stopsql.messages import Wording, worded
from stopsql.reading.options import ReadOptions
from stopsql.spark.partitions import Item, sources_of
from stopsql.text.settings import Settings

# The key of each additive result of a task.
SUMS = {
    "terms": "term",
    "forms": "term, form",
    "label_terms": "term, label",
    "labels": "label",
    "size": "whole",
    "skipped": "shell, python",
}
Key = tuple[str, int]  # which result, and which bucket of it


class TaskError(Exception):
    """Spark gives the driver only a traceback's text, so this holds both wordings of one of our errors, as JSON."""


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except StopsqlError as error:
        raise TaskError(json.dumps(error.message)) from None


def count_partition(
    items: Iterator[Item], options: ReadOptions, settings: Settings, buckets: int
) -> Iterator[tuple[Key, bytes]]:
    os.environ["STOPSQL_THREADS"] = "1"  # Spark gives a task one core
    with _reported(), ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="stopsql-"))
        sources, skipped = dict(enumerate(sources_of(items, cleanup))), []
        db = cleanup.enter_context(store.writing(Path(folder, "part.duckdb"), options.budget))
        prepare(db, settings, afresh=False)
        texts = whole_texts(sources, options, skip=lambda reason, what: skipped.append(worded(reason)))
        add_documents(db, sources, texts, options, settings)
        for name, sums in _sums(db, skipped):
            if "term" not in sums.columns:
                yield (name, 0), packed(sums)
                continue
            bucket = sums["term"].hash() % buckets
            for number in range(buckets):
                yield (name, number), packed(sums.filter(bucket == number))
        yield ("sample", 0), packed(db.frame_of_step("partition_sample"))


def _sums(db: store.Database, skipped: list[Wording]) -> Iterator[tuple[str, pl.DataFrame]]:
    yield "terms", db.frame("select * exclude (term_id) from term_sums")
    yield "forms", db.frame_of_step("term_forms")
    yield "label_terms", db.frame_of_step("partition_label_terms")
    yield "labels", db.frame_of_step("labels")
    yield "size", db.frame_of_step("corpus_size").with_columns(whole=True)
    reasons = pl.DataFrame(skipped, dict.fromkeys(Wording._fields, pl.String), orient="row")
    yield "skipped", reasons.group_by(Wording._fields).len("skipped")


def add_up(name: str, parts: Iterable[bytes]) -> bytes:
    """A few parts at a time, so that memory does not grow with the number of partitions."""
    with store.in_memory(Budget()) as db:

        def total(frames: list[pl.DataFrame]) -> pl.DataFrame:
            return db.frame_of_step("total", partial_sums=pl.concat(frames, how="vertical_relaxed"), keys=SUMS[name])

        frames: list[pl.DataFrame] = []
        for part in parts:
            frames.append(unpacked(part))
            if len(frames) == 32:
                frames = [total(frames)]
        return packed(total(frames))


def thinned(sample: bytes, tokens: int) -> bytes:
    """A partition drew as if it were the whole corpus; this keeps its fair share."""
    return packed(unpacked(sample).filter(pl.col("share") < 1 / tokens))


def packed(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(buffer := io.BytesIO(), statistics=False)
    return buffer.getvalue()


def unpacked(data: bytes) -> pl.DataFrame:
    return pl.read_parquet(data)

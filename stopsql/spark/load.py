"""What runs on the driver."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from stopsql import store
from stopsql.errors import StopsqlError, UsageError, first_line, needs_extra
from stopsql.loading import word_rules
from stopsql.loading.ledger import Ledger
from stopsql.loading.preparing import Mode, prepare
from stopsql.loading.summary import WHAT_TO_CHECK, Summary, language_notes
from stopsql.messages import Wording, option
from stopsql.notes import counted, log, skip_notes
from stopsql.reading.files import File, Finder
from stopsql.reading.options import ReadOptions
from stopsql.spark import tasks
from stopsql.spark.partitions import files_of, spread_files, spread_frame
from stopsql.store import derived, facts
from stopsql.store.layouts import SAMPLE
from stopsql.text.settings import Settings

PARTITIONS_PER_BUCKET = 16


def load(
    path: Path, given: Iterable[Any], options: ReadOptions, asked: Settings, mode: Mode, master: str | None
) -> pl.DataFrame:
    if options.dedupe:
        raise UsageError(
            t"{option('dedupe', True)} needs one machine; with Spark, pass a DataFrame after dropDuplicates()"
        )
    for name, is_given in {"keep_column": options.keep_column, "update": mode.update, "prune": mode.prune}.items():
        if is_given:
            raise UsageError(t"{option(name)} needs every document, and a Spark load keeps a sample; leave it out")
    frames = [source for source in given if hasattr(source, "sparkSession")]
    names = [os.fspath(source) for source in given if isinstance(source, str | os.PathLike) and source != "-"]
    if len(frames) + len(names) < len(list(given)):
        raise UsageError("a Spark load reads paths and Spark DataFrames only")
    with _session(master, frames) as spark:
        finder = Finder(options.input_format, ignored={os.path.realpath(path)})
        files = [file for name in names for file in files_of(spark, name, finder)]
        parts = [*spread_files(spark, files, options)]
        parts += [spread_frame(frame, options, "the Spark DataFrame") for frame in frames]
        if not parts:
            raise StopsqlError("nothing to load")

        with store.writing(path, options.budget) as db:
            items, settings = spark.sparkContext.union(parts), prepare(db, asked, mode.replace, layout=SAMPLE)
            word_rules.adopt(db, settings, options.budget)
            skipped = _count(db, items, options, settings)
            # The file keeps only a sample of the words, so for other rules they are counted again.
            if word_rules.adopt(db, settings := word_rules.recognised(db), options.budget):
                facts.create(db, SAMPLE, settings.to_store())
                _count(db, items, options, settings)
            _record(Ledger(db, path, options), files)
            figures, (lines, warnings) = db.frame_of_step("size"), language_notes(db)
    got = figures.row(0, named=True)
    log.info(
        f"Loaded {counted(got['documents'], 'document')} ({got['empty_documents']:,} empty), "
        f"{counted(got['tokens'], 'token')} and {counted(got['terms'], 'term')}. "
        "Term statistics are exact; verdicts and context rest on a sample."
    )
    warnings += skip_notes(finder.skipped)
    warnings += [t"Skipped {number:,} ({Wording(*reason)})." for *reason, number in skipped]
    return Summary(figures, lines, warnings).announced()


def _count(db: store.Database, items: Any, options: ReadOptions, settings: Settings) -> list[tuple[Any, ...]]:
    """Fills the file. Gives what was skipped."""
    merged = _merge(db, items, options, settings)
    db.run_step("assemble", **merged)
    derived.store(db)
    return db.rows(f"select shell, python, skipped from {merged['merged_skipped']}")


def _merge(db: store.Database, items: Any, options: ReadOptions, settings: Settings) -> dict[str, Any]:
    """The tasks' results, as arguments for `assemble`. The sums are in temporary tables, which can spill."""
    from pyspark import StorageLevel

    buckets = 1 + items.getNumPartitions() // PARTITIONS_PER_BUCKET
    count = partial(tasks.count_partition, options=options, settings=settings, buckets=buckets)
    results = items.mapPartitions(count).persist(StorageLevel.DISK_ONLY)
    sums = results.filter(lambda item: item[0][0] in tasks.SUMS).groupByKey(2 * buckets)
    merged: dict[str, Any] = {}
    for name, total in sums.map(lambda item: (item[0][0], tasks.add_up(item[0][0], item[1]))).toLocalIterator():
        if (table := f"merged_{name}") in merged:
            db.insert(table, tasks.unpacked(total))
        else:
            db.execute(f"create or replace temp table {table} as from total", total=tasks.unpacked(total))
            merged[table] = table
    tokens = int(db.value("select tokens from merged_size")) if merged else 0
    if not tokens:
        raise StopsqlError(t"no words found; check the files, and {WHAT_TO_CHECK}")
    samples = results.filter(lambda item: item[0][0] == "sample").map(lambda item: tasks.thinned(item[1], tokens))
    merged["merged_sample"] = pl.concat(map(tasks.unpacked, samples.collect()))
    results.unpersist()
    return merged


def _record(ledger: Ledger, files: list[File]) -> None:
    for file in files:
        file.fingerprint = ""  # it would take the driver a reading of everything, and no later load asks
    if files:
        ledger.record(ledger.changes(files))


@contextmanager
def _session(master: str | None, frames: list[Any]) -> Iterator[Any]:
    """The DataFrame's session, else the running one, else a new one that is stopped afterwards."""
    with needs_extra("spark"):
        from py4j.protocol import Py4JError
        from pyspark.errors import PySparkException
        from pyspark.sql import SparkSession

    try:
        with ExitStack() as cleanup:
            spark = frames[0].sparkSession if frames else SparkSession.getActiveSession()
            if spark is None:
                builder = SparkSession.builder.master(str(master)).appName("stopsql").config("spark.log.level", "OFF")
                builder = builder.config("spark.ui.showConsoleProgress", sys.stderr.isatty())
                if str(master).startswith("local"):
                    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
                    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
                    builder = builder.config("spark.ui.enabled", "false")
                spark = cleanup.enter_context(builder.getOrCreate())
            yield spark
    except (Py4JError, PySparkException) as error:
        if ours := re.search(r"tasks\.TaskError: (\[.*\])", str(error)):
            raise StopsqlError(Wording(*json.loads(ours[1]))) from error
        cause = re.search(r"\w+(?:Exception|Error): (.*)", str(error))
        raise StopsqlError(f"Spark failed: {cause[1] if cause else first_line(error)}") from error

"""Spreads the sources over the cluster. Whatever Spark reads, our own readers then check and decode."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from stopsql.errors import StopsqlError
from stopsql.reading.files import File, Finder
from stopsql.reading.frames import partition_label
from stopsql.reading.kinds import format_of, kind_of, unread
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns
from stopsql.reading.sources import PythonObject, Source
from stopsql.reading.streams import spooled

PARTITION_BYTES = 128 * 2**20
# An item of a partition is (what it is, the file or source, its content).
ROW, LINE, BYTES, LOCAL = range(4)
Item = tuple[int, Any, Any]


def files_of(spark: Any, source: str, finder: Finder) -> Iterator[File]:
    if "://" not in source:
        yield from finder.find(source)
        return
    listing = spark.read.format("binaryFile").option("recursiveFileLookup", "true").load(source)
    for path, size in sorted(listing.select("path", "length").collect()):  # which is not percent-encoded
        compression = kind_of(path)[1]
        if format := format_of(path, finder.input_format):
            yield File(path, path, os.path.basename(path), size, format, compression)
        else:
            finder.skip(unread(path), path)


def spread_files(spark: Any, files: list[File], options: ReadOptions) -> Iterator[Any]:
    """A file goes to one task whole, unless it would hold the others up and Spark can cut it."""
    cores, total = spark.sparkContext.defaultParallelism, sum(file.size for file in files)
    largest = min(max(PARTITION_BYTES, total / cores), 8 * PARTITION_BYTES)
    local, remote = [], {}
    for file in files:
        has_lines = file.format == "jsonl" or (file.format == "txt" and options.split == "line")
        # Spark passes over a name that starts with _ in silence.
        is_large = file.size > largest and not file.compression and not os.path.basename(file.path).startswith("_")
        if is_large and file.format == "parquet":
            label = file.folder if options.label_from_folder else partition_label(file, options)
            yield spread_frame(spark.read.parquet(_unglobbed(file.path)), options, file.shown, label)
        elif is_large and has_lines and not options.encoding:
            rows = spark.read.text(_unglobbed(file.path)).selectExpr("cast(value as binary)").rdd
            yield rows.map(lambda row, file=file: (LINE, file, bytes(row[0])))
        elif os.path.isabs(file.path):
            local.append((LOCAL, file, None))
        else:
            remote[file.path] = file
    if local:
        yield spark.sparkContext.parallelize(local, min(len(local), cores * (1 + total // (cores * PARTITION_BYTES))))
    if remote:
        rows = spark.read.format("binaryFile").load(list(map(_unglobbed, remote))).select("path", "content").rdd
        yield rows.map(lambda row: (BYTES, remote[row[0]], bytes(row[1])))


def _unglobbed(path: str) -> str:
    return re.sub(r"([\[\]{}*?\\])", r"\\\1", path)


def spread_frame(table: Any, options: ReadOptions, shown: str, label: str | None = None) -> Any:
    columns = Columns.of(table.columns, replace(options, label_column=None) if label else options, shown)
    used = columns.used
    names = [table.columns[place] for place in used]
    rows = table.toDF(*(f"c{place}" for place in range(len(table.columns)))).select(*(f"c{place}" for place in used))
    fixed = {options.label_column or "label": label} if label else {}
    return rows.rdd.map(lambda row: (ROW, shown, dict(zip(names, row, strict=True)) | fixed))


def sources_of(items: Iterator[Item], cleanup: ExitStack) -> Iterator[Source]:
    """On the executor: a partition's items, as sources that a local load can read."""
    for kind, origin, content in items:
        if kind == ROW:
            yield PythonObject(_starting_with(content, items), os.path.basename(origin), f"a part of {origin}")
            return
        if kind == LOCAL:
            if not os.path.exists(origin.path):
                raise StopsqlError(f"{origin.shown}: an executor cannot see it; put it on shared storage")
            yield origin
            continue
        blocks = [content] if kind == BYTES else (line + b"\n" for line in _starting_with(content, items))
        shown = origin.shown if kind == BYTES else f"a part of {origin.shown}"
        yield replace(origin, path=cleanup.enter_context(spooled(blocks)), shown=shown)


def _starting_with(first: Any, rest: Iterable[Item]) -> Iterator[Any]:
    yield first
    yield from (content for _, _, content in rest)

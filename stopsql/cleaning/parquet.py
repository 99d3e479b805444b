"""Cleans the text columns of a Parquet file. Its other columns, their types and its metadata stay."""

import tempfile
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from stopsql import store
from stopsql.cleaning.batching import Remove, mapper
from stopsql.cleaning.tables import ROWS, cleaned_frames, text_column, write_cleaned
from stopsql.errors import needs_extra
from stopsql.reading.files import File
from stopsql.reading.frames import unglobbed
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns
from stopsql.reading.streams import seekable

LEAF_TYPES = """
    select duckdb_type, if(duckdb_type = 'BLOB', type_length, null) from parquet_schema($path) where type is not null
"""


def clean_parquet(file: File, remove: Remove, options: ReadOptions, out: BinaryIO) -> None:
    """polars turns a few types, such as UUID and JSON, into others. pyarrow keeps them, but is too large to require."""
    header, frames = cleaned_frames(file, None, remove, options)
    with (
        seekable(file, options.budget) as path,
        store.in_memory(options.budget) as db,
        tempfile.TemporaryDirectory() as folder,
    ):
        pl.scan_parquet(path, glob=False, hive_partitioning=False).clear().collect().write_parquet(
            trial := Path(folder, "trial")
        )
        before, after = (db.rows(LEAF_TYPES, path=unglobbed(str(one))) for one in (path, trial))
        if before == after:
            write_cleaned(frames, out, metadata=pl.read_parquet_metadata(path))
        else:
            places = Columns.of(header, options, file.shown).text
            _through_pyarrow(path, places, file, remove, options, out)


def _through_pyarrow(
    path: str, places: tuple[int, ...], file: File, remove: Remove, options: ReadOptions, out: BinaryIO
) -> None:
    with needs_extra("parquet"):
        import pyarrow.parquet as pq

    def clean(batch: Any) -> Any:
        for place in places:
            field = batch.schema.field(place)
            cleaned = remove(text_column(pl.Series(field.name, batch.column(place)), file))
            batch = batch.set_column(place, field, cleaned.rechunk().to_arrow().cast(field.type))
        return batch

    source = pq.ParquetFile(path)
    has_int96 = any(column.physical_type == "INT96" for column in source.schema)  # Spark's timestamps
    with pq.ParquetWriter(
        out, source.schema_arrow, compression="zstd", use_deprecated_int96_timestamps=has_int96
    ) as writer:
        for batch in mapper(file, options)(clean, source.iter_batches(ROWS)):
            writer.write_batch(batch)

"""Streams each kind of file through a remover."""

from functools import partial
from typing import BinaryIO

import polars as pl

from stopsql.cleaning.batching import Remove, mapper
from stopsql.cleaning.json_lines import clean_lines
from stopsql.cleaning.tables import clean_table
from stopsql.errors import UsageError
from stopsql.reading.batches import in_batches
from stopsql.reading.files import File
from stopsql.reading.jsons import text_keys
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import folded
from stopsql.reading.streams import lines

READABLE = ("txt", "md", "csv", "tsv", "jsonl", "parquet")
TABLE_FORMATS = ("csv", "tsv", "jsonl", "parquet", "txt")


def clean_file(file: File, format: str, remove: Remove, options: ReadOptions, out: BinaryIO) -> None:
    in_order = mapper(file, options)
    if file.format in ("txt", "md") and format in ("txt", "md"):
        blocks = in_batches(lines(file, options), len, options)
        out.writelines(in_order(lambda block: remove(pl.Series(block)).str.join("").item().encode(), blocks))
    elif file.format == format == "jsonl":
        blocks_of_rows = in_batches(enumerate(lines(file, options), 1), lambda row: len(row[1]), options)
        keys = set(map(folded, text_keys(file, options)))
        out.writelines(in_order(partial(clean_lines, keys=keys, remove=remove, where=file.shown), blocks_of_rows))
    elif file.format in ("csv", "tsv", "parquet") and format in TABLE_FORMATS:
        clean_table(file, format, remove, options, out)
    else:
        raise UsageError(
            f"{file.shown}: clean cannot write {file.format} as {format}; it writes text and JSON Lines as they are, "
            f"and CSV, TSV or Parquet as {', '.join(TABLE_FORMATS)}"
        )

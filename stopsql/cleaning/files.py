"""Streams each kind of file through a remover."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import BinaryIO

import polars as pl

from stopsql.cleaning.batching import Remove, mapper
from stopsql.cleaning.delimited import clean_delimited
from stopsql.cleaning.json_lines import clean_lines
from stopsql.cleaning.parquet import clean_parquet
from stopsql.cleaning.tables import clean_table
from stopsql.errors import UsageError
from stopsql.messages import RAISE_MEMORY
from stopsql.reading.batches import in_batches
from stopsql.reading.files import File
from stopsql.reading.jsons import text_keys
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import folded
from stopsql.reading.streams import lines, whole_text

READABLE = ("txt", "md", "csv", "tsv", "jsonl", "parquet")
TABLE_FORMATS = ("csv", "tsv", "jsonl", "parquet", "txt")


def clean_file(file: File, format: str, remove: Remove, options: ReadOptions, out: BinaryIO) -> None:
    in_order = mapper(file, options)
    if file.format == "md" and format in ("txt", "md"):
        out.write(remove(pl.Series([whole_text(file, options, RAISE_MEMORY)]), is_markdown=True).item().encode())
    elif file.format == "txt" and format in ("txt", "md"):
        blocks = in_batches(_stretches(lines(file, options), options), len, options)
        out.writelines(in_order(lambda block: remove(pl.Series(block)).str.join("").item().encode(), blocks))
    elif file.format == format and format in ("csv", "tsv"):
        clean_delimited(file, remove, options, out)
    elif file.format == format == "parquet":
        clean_parquet(file, remove, options, out)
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


def _stretches(all_lines: Iterable[str], options: ReadOptions) -> Iterator[str]:
    """Many lines at once, since a broken word or a tag may span two. They end at a line that leaves neither open."""
    held: list[str] = []
    size = 0
    for line in all_lines:
        held.append(line)
        size += len(line)
        is_open = line.rstrip().endswith(("-", "‐", "\u00ad")) or line.rfind("<") > line.rfind(">")
        if size > options.budget.document or (size > options.budget.batch // 8 and not is_open):
            yield "".join(held)
            held, size = [], 0
    yield "".join(held)

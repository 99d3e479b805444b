"""Feeds a file to the remover a batch at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

import polars as pl

from stopsql.parallel import map_ahead
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions

Remove = Callable[[pl.Series], pl.Series]
Item = TypeVar("Item")


def mapper(file: File, options: ReadOptions) -> Callable[..., Iterator[Any]]:
    """`map`, on threads where the file is large enough to pay for them."""
    return partial(map_ahead, workers=options.budget.workers) if file.size > options.budget.batch else map


def in_batches(items: Iterable[Item], size_of: Callable[[Item], int], options: ReadOptions) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + 2 * size_of(item) + 40) > options.budget.batch:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

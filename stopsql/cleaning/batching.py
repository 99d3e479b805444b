"""Feeds a file to the remover a batch at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import polars as pl

from stopsql.parallel import map_ahead
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions

Remove = Callable[..., pl.Series]


def mapper(file: File, options: ReadOptions) -> Callable[..., Iterator[Any]]:
    """`map`, on threads where the file is large enough to pay for them."""
    return partial(map_ahead, workers=options.budget.workers) if file.size > options.budget.batch else map

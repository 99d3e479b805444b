"""`clean` for what Python callers pass. Each comes back as its own kind, with its other columns as they were."""

import os
from collections.abc import Iterable
from typing import Any

import polars as pl

from stopsql.cleaning.remover import Remover
from stopsql.errors import UsageError
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Columns


def clean_object(given: Any, remove: Remover, options: ReadOptions) -> Any:
    given = given.collect() if isinstance(given, pl.LazyFrame) else given
    if isinstance(given, pl.Series):
        return _cleaned(given, remove).alias(given.name)
    if hasattr(given, "columns"):
        places = Columns.of(list(map(str, given.columns)), options, "the frame").text
        cleaned = {name: clean_object(given[name], remove, options) for name in (given.columns[i] for i in places)}
        return given.with_columns(**cleaned) if isinstance(given, pl.DataFrame) else given.assign(**cleaned)
    if hasattr(given, "notna"):  # a pandas series
        texts = given.astype(object).where(given.notna(), None)
        return type(given)(_cleaned(texts, remove).to_list(), index=given.index, name=given.name)
    return _cleaned(given, remove).to_list()


def _cleaned(given: object, remove: Remover) -> pl.Series:
    texts = list(given) if isinstance(given, Iterable) else [given]
    if any(isinstance(text, os.PathLike) for text in texts):
        raise UsageError("a list holds texts, and these name files; pass them one by one: clean(*paths)")
    kinds = {type(text) for text in texts if text is not None}
    if not (all(issubclass(kind, str) for kind in kinds) or kinds <= {list, pl.Series}):
        raise UsageError("clean takes paths, a frame, or a series or list of texts")
    return remove(pl.Series(texts, dtype=pl.List(pl.String) if kinds & {list, pl.Series} else pl.String))

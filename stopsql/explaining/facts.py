"""Answers that are a list of facts."""

from collections.abc import Iterable

import polars as pl

Fact = tuple[str, str, object]


def as_frame(facts: Iterable[Fact]) -> pl.DataFrame:
    rows = [(section, name, None if value is None else str(value)) for section, name, value in facts]
    return pl.DataFrame(rows, dict.fromkeys(["section", "name", "value"], pl.String), orient="row")

"""The Python API. Each command of the CLI is one method here."""

import os
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.budget import Budget
from stopsql.errors import require_count
from stopsql.ranking import election
from stopsql.ranking.methods import Ballot

# Each method imports its own stage, so that a command starts without paying for the others.

AnyPath = str | os.PathLike[str]
Strings = str | Sequence[str]


class Corpus:
    """A corpus in a DuckDB file. The file is open only while a method runs."""

    def __init__(self, path: AnyPath | None = None) -> None:
        self.path = Path(path or os.environ.get("STOPSQL_DB") or "stopsql.duckdb").expanduser()

    def __repr__(self) -> str:
        return f"Corpus({str(self.path)!r})"

    def load(
        self,
        *sources: object,
        lang: str | None = None,
        script: str | None = None,
        pretokenized: bool = False,
        text_column: Strings = (),
        label_column: str | None = None,
        id_column: str | None = None,
        label_from_folder: bool = False,
        split: str | int = "file",
        encoding: str | None = None,
        strip: Strings = (),
        input_format: str | None = None,
        dedupe: bool = False,
        replace: bool = False,
        memory: str = "2GB",
    ) -> pl.DataFrame:
        """Add documents from paths, globs, frames or iterables of strings. Gives one row of totals."""
        from stopsql.loading.load import load
        from stopsql.reading.options import ReadOptions
        from stopsql.text.settings import Settings

        options = ReadOptions(
            text_column=_several(text_column),
            label_column=label_column,
            id_column=id_column,
            label_from_folder=label_from_folder,
            split=str(split),
            encoding=encoding,
            strip=_several(strip),
            input_format=input_format,
            dedupe=dedupe,
            budget=Budget.parse(memory),
        )
        return load(self.path, sources, options, Settings.chosen(lang, script, pretokenized), replace)

    def rank(
        self,
        top: int | None = 100,
        method: str | None = None,
        *,
        voters: str | None = None,
        pool: int | None = None,
        min_frequency: int = 1,
    ) -> pl.DataFrame:
        """The first `top` terms (all of them for None), with their points and each voter's value and rank."""
        require_count("--top", top)
        ballot = Ballot.of(method, voters, pool, min_frequency)
        with store.reading(self.path) as db:
            return election.rank(db, ballot, top)

    def rank_sql(
        self,
        top: int | None = 100,
        method: str | None = None,
        *,
        voters: str | None = None,
        pool: int | None = None,
        min_frequency: int = 1,
    ) -> str:
        """SQL that gives the same rows as `rank` in any DuckDB client."""
        require_count("--top", top)
        return election.ranking_sql(Ballot.of(method, voters, pool, min_frequency), top).rstrip() + ";\n"

    def query(self, sql: str) -> pl.DataFrame:
        """Run read-only SQL."""
        from stopsql.query import query

        with store.reading(self.path) as db:
            return query(db, sql)


def _several(values: Strings | None) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values or ())

"""The Python API. Each command of the CLI is one method here."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import polars as pl

from stopsql import store
from stopsql.budget import Budget
from stopsql.errors import UsageError, require_choice, require_count
from stopsql.lists import stop_list
from stopsql.lists.stop_list import Choice, ListOptions
from stopsql.notes import log
from stopsql.ranking import election
from stopsql.ranking.methods import Ballot, Vote

# Each method imports its own stage, so that a command starts without paying for the others.
if TYPE_CHECKING:
    from stopsql.evaluation.evaluate import Tasks
    from stopsql.lists.analyzer import Analyzer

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
        corpus_only: bool = False,
        text_column: Strings = (),
        label_column: str | None = None,
        id_column: str | None = None,
        keep_column: Strings = (),
        record: str | None = None,
        label_from_folder: bool = False,
        split: str | int = "file",
        encoding: str | None = None,
        strip: Strings = (),
        input_format: str | None = None,
        dedupe: bool = False,
        replace: bool = False,
        memory: str = "2GB",
        spark: str | None = None,
    ) -> pl.DataFrame:
        """Add documents from paths, globs, frames or iterables of strings. Gives one row of totals."""
        from stopsql.reading.options import ReadOptions
        from stopsql.text.settings import Settings

        options = ReadOptions(
            text_column=_several(text_column),
            label_column=label_column,
            id_column=id_column,
            keep_column=_several(keep_column),
            record=record,
            label_from_folder=label_from_folder,
            split=str(split),
            encoding=encoding,
            strip=_several(strip),
            input_format=input_format,
            dedupe=dedupe,
            budget=Budget.parse(memory),
        )
        settings = Settings.chosen(lang, script, pretokenized, corpus_only)
        if spark or any(type(source).__module__.startswith("pyspark") for source in sources):
            from stopsql.spark.load import load as load_on_spark

            return load_on_spark(self.path, sources, options, settings, replace, spark)
        from stopsql.loading.load import load

        return load(self.path, sources, options, settings, replace)

    def rank(self, top: int | None = 100, method: str | None = None, **vote: Unpack[Vote]) -> pl.DataFrame:
        """The first `top` terms (all of them for None), with their verdicts, points, and voters' values and ranks."""
        require_count("--top", top)
        ballot = Ballot.of(method, **vote)
        with store.reading(self.path) as db:
            ranking = election.rank(db, ballot, top)
            stop_list.note_sample(db, "The verdicts")
            return ranking

    def rank_sql(self, top: int | None = 100, method: str | None = None, **vote: Unpack[Vote]) -> str:
        """SQL that gives the same rows as `rank` in any DuckDB client."""
        require_count("--top", top)
        ballot = Ballot.of(method, **vote)
        with store.reading(self.path) as db:
            return election.ranking_sql(db, ballot, top).rstrip() + ";\n"

    def query(self, sql: str) -> pl.DataFrame:
        """Run read-only SQL."""
        return pl.concat(self.query_batches(sql), rechunk=True)

    def query_batches(self, sql: str) -> Iterator[pl.DataFrame]:
        """The rows of `query`, a frame at a time, so that they need not fit in memory."""
        from stopsql.store.query import query

        with store.reading(self.path) as db:
            yield from query(db, sql)

    def info(self) -> pl.DataFrame:
        """Size, settings, sources, labels, and what looks wrong, as rows of `section, name, value`."""
        from stopsql.explaining.facts import as_frame
        from stopsql.explaining.info import info

        with store.reading(self.path) as db:
            return as_frame(info(db))

    def why(self, word: str) -> pl.DataFrame:
        """A word's verdict, reasons, figures, ranks, spellings, rates and context, as `section, name, value`."""
        from stopsql.explaining.facts import as_frame
        from stopsql.explaining.why import why

        with store.reading(self.path) as db:
            return as_frame(why(db, word))

    def mark(
        self,
        words: str | Iterable[str] = (),
        decision: str | None = None,
        *,
        reason: str | None = None,
        file: AnyPath | None = None,
        encoding: str | None = None,
    ) -> pl.DataFrame:
        """Record `stop`, `keep` or `clear` for these words and for those of a list. Gives what changed."""
        from stopsql.lists import decisions, lookup

        words = [words] if isinstance(words, str) else list(words)
        if not decision or not (words or file):
            raise UsageError("give words or --file, and one of --stop, --keep and --clear")
        require_choice("the decision", decision, decisions.CHOICES)
        with store.reading(self.path, only_facts=True) as db:
            found = [lookup.terms_of(db, words), *([lookup.read_list(db, file, encoding)] if file else [])]
        marks = pl.concat(found).with_columns(decision=pl.lit(decision), reason=pl.lit(reason, pl.String))
        return decisions.record(self.path, marks)

    def review(
        self,
        output: AnyPath | None = None,
        *,
        apply: AnyPath | None = None,
        top: int = 100,
        encoding: str | None = None,
    ) -> pl.DataFrame:
        """The sheet for a native reader, also written to `output`; or, with `apply`, what a filled sheet changed."""
        from stopsql.lists import answers, decisions, review

        require_count("--top", top)
        if output and apply:
            raise UsageError("give -o to write a sheet, or --apply to read one, not both")
        if apply:
            with store.reading(self.path, only_facts=True) as db:
                decided, seen = answers.read(db, apply, encoding)
            return decisions.record(self.path, decided, seen)
        with store.reading(self.path) as db:
            rows = review.sheet(db, top)
        if output:
            review.write(rows, Path(output), self.path)
        return rows

    def compare(self, *lists: AnyPath, encoding: str | None = None, **options: Unpack[ListOptions]) -> pl.DataFrame:
        """Overlap with list files or other corpora, and what each side lacks."""
        from stopsql.lists.compare import compare

        with store.reading(self.path) as db:
            return compare(db, lists, Choice.of(**options), encoding)

    def export(
        self, output: AnyPath | None = None, to: str | None = None, **options: Unpack[ListOptions]
    ) -> pl.DataFrame:
        """The stop list as rows of `rank, term, spelling`, also written to `output` in the form that `to` needs."""
        from stopsql.exports.export import export

        return export(self.path, Choice.of(**options), to, Path(output) if output else None).rows

    def export_text(self, to: str | None = None, **options: Unpack[ListOptions]) -> str:
        """What `export` would write."""
        from stopsql.exports.export import export

        return str(export(self.path, Choice.of(**options), to, None).content)

    def stop_words(self, **options: Unpack[ListOptions]) -> list[str]:
        """The terms of the stop list, in rank order."""
        with store.reading(self.path) as db:
            return stop_list.read_with_notes(db, Choice.of(**options))["term"].to_list()

    def tokenizer(self) -> "Analyzer":
        """A function from a text to its terms, cut as this corpus was."""
        from stopsql.lists.analyzer import Analyzer

        with store.reading(self.path) as db:
            return Analyzer.of(db, stop_words=[])

    def analyzer(self, **options: Unpack[ListOptions]) -> "Analyzer":
        """A function from a text to its terms that are not on the stop list."""
        from stopsql.lists.analyzer import Analyzer

        with store.reading(self.path) as db:
            return Analyzer.of(db, stop_list.read_with_notes(db, Choice.of(**options))["term"])

    def clean(
        self,
        *sources: AnyPath,
        output: AnyPath | None = None,
        text_column: Strings = (),
        clitics: bool = False,
        encoding: str | None = None,
        input_format: str | None = None,
        memory: str = "2GB",
        **options: Unpack[ListOptions],
    ) -> pl.DataFrame:
        """Write files again without the stop words, to `output` or stdout. Gives which went where."""
        from stopsql.cleaning.clean import clean
        from stopsql.reading.options import ReadOptions

        reading = ReadOptions(
            _several(text_column), encoding=encoding, input_format=input_format, budget=Budget.parse(memory)
        )
        return clean(self.path, sources, output, Choice.of(**options), clitics, reading)

    def evaluate(
        self,
        method: Strings = (),
        top: int | Sequence[int] = (),
        *,
        screen: bool = False,
        lists: AnyPath | Sequence[AnyPath] = (),
        **tasks: "Unpack[Tasks]",
    ) -> pl.DataFrame:
        """No list, the default list, each method at each top, and each list file: `list, measure, value, low, high`."""
        from stopsql.evaluation.evaluate import evaluate, recipes

        tops = [top] if isinstance(top, int) else top
        files = [lists] if isinstance(lists, str | os.PathLike) else lists
        with store.reading(self.path) as db:
            results = evaluate(db, recipes(db, _several(method), tops, screen, files, tasks.get("encoding")), **tasks)
        for note in results.notes + results.conclusions():
            log.warning(note)
        return results.frame()

    def report(
        self,
        output: AnyPath,
        *,
        evaluate: bool = False,
        queries: AnyPath | None = None,
        qrels: AnyPath | None = None,
        **options: Unpack[ListOptions],
    ) -> pl.DataFrame:
        """Write one self-contained HTML page that defends the list. Gives the list."""
        from stopsql.report.page import write

        return write(self.path, Path(output), options, evaluate, queries, qrels)


def _several(values: Strings | None) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values or ())

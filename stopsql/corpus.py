"""The Python API. Each command of the CLI is one method here."""

# Or inspect.signature would look up the names that only a type checker imports.
from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import polars as pl

from stopsql import selecting, store
from stopsql.budget import Budget
from stopsql.errors import UsageError, require_choice, require_count
from stopsql.lists import election, stop_list
from stopsql.lists.stop_list import Choice, ListOptions
from stopsql.messages import decision_flag, option
from stopsql.notes import log
from stopsql.ranking.methods import Ballot, Vote
from stopsql.store.transient import IN_MEMORY, Transient

# Each method imports its own stage, so that a command starts without paying for the others.
if TYPE_CHECKING:
    from stopsql.evaluation.evaluate import Tasks
    from stopsql.evaluation.judgements import Queries
    from stopsql.lists.analyzer import Analyzer
    from stopsql.store.query import Parameters

AnyPath = str | os.PathLike[str]
Strings = str | Sequence[str]
Rows = Iterable[str] | Iterable[Mapping[str, object]] | pl.DataFrame  # or a pandas frame


class Corpus:
    """A corpus in a DuckDB file. The file is open only while a method runs.

    `Corpus(":memory:")` lives as long as the object, and leaves no file.
    """

    def __init__(self, path: AnyPath | None = None) -> None:
        self._transient = Transient() if path == IN_MEMORY else None
        self._path = Path(path or os.environ.get("STOPSQL_DB") or "stopsql.duckdb").expanduser()

    @property
    def path(self) -> Path:
        return self._transient.path if self._transient else self._path

    def __repr__(self) -> str:
        return f"Corpus({str(self._path)!r})"

    def load(
        self,
        *sources: object,
        lang: str | None = None,
        profile: AnyPath | None = None,
        script: str | None = None,
        pretokenized: bool = False,
        corpus_only: bool = False,
        text_column: Strings = (),
        label_column: str | None = None,
        id_column: str | None = None,
        keep_column: Strings = (),
        record: str | None = None,
        sql: str | None = None,
        label_from_folder: bool = False,
        split: str | int = "file",
        encoding: str | None = None,
        strip: Strings = (),
        input_format: str | None = None,
        dedupe: bool = False,
        replace: bool = False,
        update: bool = False,
        prune: bool = False,
        memory: str = "2GB",
        spark: str | None = None,
    ) -> pl.DataFrame:
        """Add documents from paths, globs, frames or iterables of strings. Gives one row of totals."""
        from stopsql.loading.preparing import Mode
        from stopsql.reading.options import ReadOptions
        from stopsql.reading.streams import read_small
        from stopsql.text.own_profiles import checked_language
        from stopsql.text.settings import Settings

        options = ReadOptions(
            text_column=_several(text_column),
            label_column=label_column,
            id_column=id_column,
            keep_column=_several(keep_column),
            record=record,
            sql=sql,
            label_from_folder=label_from_folder,
            split=str(split),
            encoding=encoding,
            strip=_several(strip),
            input_format=input_format,
            dedupe=dedupe,
            budget=Budget.parse(memory),
        )
        own = None if profile is None else read_small(profile)
        own_lang = None if own is None else checked_language(own, str(profile))
        settings = Settings.chosen(lang or own_lang, script, pretokenized, corpus_only, own)
        mode = Mode(replace, update, prune)
        if spark or any(type(source).__module__.startswith("pyspark") for source in sources):
            from stopsql.spark.load import load as load_on_spark

            return load_on_spark(self.path, sources, options, settings, mode, spark)
        from stopsql.loading.load import load

        return load(self.path, sources, options, settings, mode)

    def rank(
        self, top: int | None = 100, method: str | None = None, *, where: str | None = None, **vote: Unpack[Vote]
    ) -> pl.DataFrame:
        """The first `top` terms (all of them for None), with their verdicts, points, and voters' values and ranks."""
        require_count(option("top"), top)
        ballot = Ballot.of(method, **vote)
        with selecting.documents(self.path, where) as db:
            ranking = election.rank(db, ballot, top)
            stop_list.note_sample(db, "The verdicts")
            return ranking

    def rank_sql(self, top: int | None = 100, method: str | None = None, **vote: Unpack[Vote]) -> str:
        """SQL that gives the same rows as `rank` in any DuckDB client."""
        require_count(option("top"), top)
        ballot = Ballot.of(method, **vote)
        with store.reading(self.path) as db:
            return election.ranking_sql(db, ballot, top).rstrip() + ";\n"

    def query(self, sql: str, parameters: Parameters = ()) -> pl.DataFrame:
        """Run read-only SQL. `parameters` is a list for its `?`s, or a dict for its `$name`s."""
        return pl.concat(self.query_batches(sql, parameters), rechunk=True)

    def query_batches(self, sql: str, parameters: Parameters = ()) -> Iterator[pl.DataFrame]:
        """The rows of `query`, a frame at a time, so that they need not fit in memory."""
        from stopsql.store.query import query

        with store.reading(self.path) as db:
            yield from query(db, sql, parameters)

    def info(self, *, where: str | None = None) -> pl.DataFrame:
        """Size, settings, sources, labels, and what looks wrong, as rows of `section, name, value`."""
        from stopsql.explaining.facts import as_frame
        from stopsql.explaining.info import info

        with selecting.documents(self.path, where) as db:
            return as_frame(info(db))

    def why(self, word: str, *, where: str | None = None) -> pl.DataFrame:
        """A word's verdict, reasons, figures, ranks, spellings, rates and context, as `section, name, value`."""
        from stopsql.explaining.facts import as_frame
        from stopsql.explaining.why import why

        with selecting.documents(self.path, where) as db:
            return as_frame(why(db, word))

    def mark(
        self,
        words: str | Rows = (),
        decision: str | None = None,
        *,
        reason: str | None = None,
        file: AnyPath | None = None,
        encoding: str | None = None,
    ) -> pl.DataFrame:
        """Record `stop`, `keep`, `negation` or `clear` for these words and for those of a list. Gives what changed."""
        from stopsql.lists import decisions, lookup

        words = [words] if isinstance(words, str) else lookup.words_in(words, "words")
        if not decision or not (words or file):
            raise UsageError(
                t"give words or {option('file')}, and one of {decision_flag('stop')}, "
                t"{decision_flag('keep')}, {decision_flag('negation')} and {decision_flag('clear')}"
            )
        require_choice("the decision", decision, decisions.CHOICES)
        with store.reading(self.path, only_facts=True) as db:
            found = [lookup.terms_of(db, words), *([lookup.read_list(db, file, encoding)] if file else [])]
        marks = pl.concat(found).with_columns(decision=pl.lit(decision), reason=pl.lit(reason, pl.String))
        return decisions.record(self.path, marks)

    def review(
        self,
        output: AnyPath | None = None,
        *,
        apply: AnyPath | Rows | None = None,
        top: int = 100,
        where: str | None = None,
        encoding: str | None = None,
    ) -> pl.DataFrame:
        """The sheet for a native reader, also written to `output`; or, with `apply`, what a filled sheet changed."""
        from stopsql.lists import answers, decisions, review

        require_count(option("top"), top)
        if output and apply is not None:
            raise UsageError(t"give {option('output')} to write a sheet, or {option('apply')} to read one, not both")
        if apply is not None:
            if where is not None:
                raise UsageError(
                    t"decisions hold for the whole corpus, so {option('apply')} takes no {option('where')}"
                )
            with store.reading(self.path, only_facts=True) as db:
                decided, seen = answers.read(db, apply, encoding)
            return decisions.record(self.path, decided, seen)
        with selecting.documents(self.path, where) as db:
            rows = review.sheet(db, top)
        if output:
            review.write(rows, Path(output), self.path)
        return rows

    def compare(
        self, *lists: AnyPath | Rows | Corpus, encoding: str | None = None, **options: Unpack[ListOptions]
    ) -> pl.DataFrame:
        """Overlap with list files, lists of words or other corpora, and what each side lacks."""
        from stopsql.lists.compare import compare

        choice, others = Choice.of(**options), [other.path if isinstance(other, Corpus) else other for other in lists]
        with selecting.documents(self.path, choice.where) as db:
            return compare(db, others, choice, encoding)

    def export(
        self,
        output: AnyPath | None = None,
        to: str | None = None,
        *,
        check: bool = False,
        lang: str | None = None,
        queries: Queries | None = None,
        smaller_index: bool = False,
        **options: Unpack[ListOptions],
    ) -> pl.DataFrame:
        """The stop list as rows of `rank, term, spelling`, also written to `output` in the form that `to` needs.

        With `check`, nothing is written, and it is an error if `output` would change. With `lang`, the list is that
        language's ready one, and the corpus is not read. With `queries`, the words that they need are left off.
        """
        from stopsql.exports.export import export

        path = Path(output) if output else None
        return export(self.path, options, to, path, check, lang=lang, queries=queries, smaller_index=smaller_index).rows

    def export_text(
        self,
        to: str | None = None,
        *,
        lang: str | None = None,
        queries: Queries | None = None,
        smaller_index: bool = False,
        **options: Unpack[ListOptions],
    ) -> str:
        """What `export` would write."""
        from stopsql.exports.export import export

        return str(export(self.path, options, to, lang=lang, queries=queries, smaller_index=smaller_index).content)

    def stop_words(self, **options: Unpack[ListOptions]) -> list[str]:
        """The terms of the stop list, in rank order."""
        choice = Choice.of(**options)
        with selecting.documents(self.path, choice.where) as db:
            return stop_list.read_with_notes(db, choice)["term"].to_list()

    def tokenizer(self, *, where: str | None = None) -> Analyzer:
        """A function from a text to its terms, cut as this corpus was."""
        from stopsql.lists.analyzer import Analyzer

        with selecting.documents(self.path, where) as db:
            return Analyzer.of(db, stop_words=[])

    def analyzer(self, **options: Unpack[ListOptions]) -> Analyzer:
        """A function from a text to its terms that are not on the stop list."""
        from stopsql.lists.analyzer import Analyzer

        choice = Choice.of(**options)
        with selecting.documents(self.path, choice.where) as db:
            listed = stop_list.read_with_notes(db, choice, in_order=False)["term"]
            return Analyzer.of(db, listed, for_search=choice.purpose == "search")

    def clean(
        self,
        *sources: object,
        output: AnyPath | None = None,
        text_column: Strings = (),
        clitics: bool = False,
        encoding: str | None = None,
        input_format: str | None = None,
        memory: str = "2GB",
        **options: Unpack[ListOptions],
    ) -> Any:
        """Write files again without the stop words, to `output` or stdout. Gives which went where.

        Given a frame, a series or a list of texts, it gives one back.
        """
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
        lists: AnyPath | Sequence[AnyPath | Rows] = (),
        purpose: str = "general",
        where: str | None = None,
        changes: AnyPath | None = None,
        **tasks: Unpack[Tasks],
    ) -> pl.DataFrame:
        """No list, the default list, each method at each top, and each list file: `list, measure, value, low, high`."""
        from stopsql.evaluation import changed_queries
        from stopsql.evaluation.evaluate import evaluate, recipes

        tops = [top] if isinstance(top, int) else top
        files = [lists] if isinstance(lists, str | os.PathLike) else lists
        if changes:
            changed_queries.check_path(Path(changes), self.path, tasks.get("queries"), [*files, tasks.get("qrels")])
        with selecting.documents(self.path, where) as db:
            others = recipes(db, _several(method), tops, screen, purpose, files, tasks.get("encoding"))
            results = evaluate(db, others, **tasks)
        changed_queries.show(results.changed_queries, Path(changes) if changes else None)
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


def stop_words(texts: object = None, **options: Any) -> list[str]:
    """The stop list of some texts, in rank order. It takes what `Corpus.load` and `Corpus.stop_words` take.

    The words of `keep` are never listed, and those of `stop` always are.
    With no texts, it is the ready list of the language `lang`.
    """
    chosen = {name: options.pop(name) for name in ListOptions.__optional_keys__ if name in options}
    choice = Choice.of(**chosen)  # a wrong call fails before the load
    if texts is None:
        from stopsql.lists import ready

        if not (lang := options.pop("lang", None)) or options:
            raise UsageError("give some texts, or only lang= for that language's ready list")
        with ready.corpus_of(lang, choice) as db:
            return stop_list.read(db, choice)["term"].to_list()
    if isinstance(texts, str) and " " in texts and not glob(os.path.expanduser(texts)) and not os.path.exists(texts):
        raise UsageError("a string is a path, and there is no such file; put a single text in a list")
    corpus = Corpus(IN_MEMORY)
    decided = {decision: options.pop(decision, ()) for decision in ("stop", "keep")}
    corpus.load(texts, **options)
    for decision, words in decided.items():
        if len(words):
            corpus.mark(words, decision)
    return corpus.stop_words(**chosen)


def _several(values: Strings | None) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values or ())

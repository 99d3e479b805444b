"""From the words that people type or list to the corpus's terms."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import polars as pl

from stopsql import store
from stopsql.errors import StopsqlError, UsageError
from stopsql.lists import stop_list
from stopsql.messages import command, option
from stopsql.notes import log, some
from stopsql.reading.batches import without_surrogates
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import folded
from stopsql.reading.streams import single_file, whole_text
from stopsql.reading.tables import Table, table_of, tables
from stopsql.store import Database
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

LIST_HEADINGS = ["term", "terms", "word", "words", "token", "tokens"]
LIST_HEADINGS += [f"stop{gap}word{plural}" for gap in ("", " ", "_", "-") for plural in ("", "s")]


def tokenizer_of(db: Database) -> Tokenizer:
    return Tokenizer(Settings.stored(db.settings()))


def look_up(db: Database, words: list[str]) -> pl.DataFrame:
    """A row per word: `word`, `form` and `term`, null unless it is one word, and the `parts` it is cut into."""
    tokenizer = Tokenizer(replace(Settings.stored(db.settings()), script=None))  # decisions outlive --script
    given = pl.Series("word", list(map(without_surrogates, words)), pl.String).str.strip_chars()
    whole = given.to_frame().with_columns(whole=tokenizer.normalise(given)).with_row_index("text")
    held = db.frame("select term from term_sums semi join given using (term)", given=whole.select(term="whole"))
    # What the corpus holds is a word, even if ICU would cut it up when it stands alone.
    in_corpus = pl.col("whole").is_in(held["term"].implode())
    # Nothing may be lost on the way, or c# would mean c. The last stop of U.S. is not part of its term.
    is_one_word = (pl.col("parts").list.len() == 1) & (
        pl.col("parts").list.first() == pl.col("whole").str.strip_suffix(".")
    )
    cut = tokenizer.words(given).group_by("text").agg(pl.first("form"), parts="term")
    return whole.join(cut, on="text", how="left", maintain_order="left").select(
        "word",
        pl.col("parts").fill_null([]),
        form=pl.when(in_corpus).then("word").when(is_one_word).then("form"),
        term=pl.when(in_corpus).then("whole").when(is_one_word).then(pl.col("parts").list.first()),
    )


def not_a_word(word: str, parts: list[str]) -> str:
    if len(parts) == 1:
        return f"{word!r} is not a word here: in text, only {parts[0]} would count"
    return f"{word!r} is {len(parts)} words here ({', '.join(parts)})" if parts else f"{word!r} is not a word"


def terms_of(db: Database, words: list[str]) -> pl.DataFrame:
    found = look_up(db, words)
    for word, parts in found.filter(pl.col("term").is_null()).select("word", "parts").iter_rows():
        raise UsageError(f"{not_a_word(word, parts)}; give single words")
    return found


def named(lists: Iterable[object]) -> Iterator[tuple[str, object]]:
    """A file goes by its path, and any other list by its place."""
    for place, source in enumerate(lists, 1):
        yield os.fspath(source) if isinstance(source, str | os.PathLike) else f"list {place}", source


def words_in(given: object, name: str) -> list[str]:
    """Of a frame, or any iterable of words."""
    table = table_of(given, LIST_HEADINGS, name)
    if len(table.header) == 1:
        table = replace(table, header=["term"])
    if table.header and table.place(LIST_HEADINGS) is None:
        raise table.unnamed("the column of words term")
    return _in_tables([table])


def read_list(db: Database, source: object, encoding: str | None = None, name: str | None = None) -> pl.DataFrame:
    """A list file, another corpus's stop list, or words from Python, as rows of `look_up`."""
    path = name or source
    if not isinstance(source, str | os.PathLike):
        words = words_in(source, str(name))
    elif Path(source).is_file() and store.is_duckdb(Path(source)):
        with store.reading(Path(source)) as other:
            words = stop_list.read_with_notes(other, stop_list.Choice())["term"].to_list()
    else:
        with ExitStack() as cleanup:
            words = _entries(single_file(source, cleanup), encoding)
    # Lists made for tokenizers that drop the apostrophe have l where we have l'.
    elisions = tokenizer_of(db).profile.elisions
    found = look_up(db, words + [f"{word}'" for word in words if word in elisions])
    if unusable := found.filter(pl.col("term").is_null())["word"].to_list():
        log.warning(f"{path}: left out {len(unusable):,} that are not single words here: {some(unusable)}.")
    if len(unusable) == len(found):
        raise StopsqlError(f"{path}: lists no words; a list is a word a line, or a corpus with a stop list")
    return found.drop_nulls("term")


def _entries(file: File, encoding: str | None) -> list[str]:
    if file.format not in ("csv", "tsv", "json", "jsonl", "parquet", "xlsx"):
        lines = whole_text(file, ReadOptions(encoding=encoding), "is it a list?").splitlines()
        lines = [line for raw in lines if (line := re.sub(r"(^|\s)#.*", "", raw).strip())]  # Solr's comments
        if any(re.search(r"(^|\s)\|", line) for line in lines):  # Snowball's, whose lines may hold several words
            return [word for line in lines for word in line.partition("|")[0].split()]
        if sum(bool(re.search("[\t,;|]", line)) for line in lines) <= len(lines) / 2:
            return lines[1:] if lines and re.fullmatch(r"stop[ _-]?words?:?", folded(lines[0])) else lines
    return _in_tables(tables(file, LIST_HEADINGS, encoding))


def _in_tables(found: Iterable[Table]) -> list[str]:
    words = []
    for table in found:
        if table.place(["decision"]) is not None and table.place(["term"]) is not None:
            apply = command("review", option("apply"), in_shell="`stopsql {}`")
            raise UsageError(t"{table.where} holds decisions of its own; record them with {apply}")
        if (place := table.place(LIST_HEADINGS)) is not None:
            words += [cells[place] for _, cells in table.rows]
            continue
        rows = [table.header, *(cells for _, cells in table.rows)]
        if len(rows) > 1 and any(cell.strip() for row in rows for cell in row[1:]):
            if not words:
                raise table.unnamed("the column of words term")
        else:  # one row or one column, with no header
            words += [cell for row in rows for cell in row]
    return [word for word in words if word.strip()]

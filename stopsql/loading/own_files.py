"""Tells what stopsql itself wrote from the corpus, in a folder that holds both."""

import re
from collections.abc import Callable, Iterable
from functools import cache

import polars as pl

from stopsql.lists.lookup import look_up
from stopsql.reading.files import File
from stopsql.reading.records import Skip
from stopsql.reading.sources import Source
from stopsql.store import Database

# How the report, a ranking, a review sheet and the exports begin.
OPENINGS = re.compile(
    rb"""(?xs)
    <!doctype\ html>.*default-src\ 'none'.*<title>Stop\ words\ of\s
    | (?:\xef\xbb\xbf)? (?: rank\W+term\W+(?:spelling|verdict) | term\W+verdict\W+decision\W+reason )
    | \[?\{"rank":\ \w+,\ "term":
    | \{\n\ " (?: lowercase":\ true,\n\ "stop_words | stop_words":\ \[ | settings":\ \{\n\ \ "analysis )
    """
)
HEAD = 512  # bytes
WORD_LIST = re.compile(rb'(?:[^\s"]+\r?\n){2,}|\[\n(?: "[^\s"]+",?\n){2,}\]\n')
LONGEST_LIST = 200_000  # bytes


def without_our_own(db: Database, sources: Iterable[Source], skip: Skip) -> list[Source]:
    """A file that the user names itself is always loaded."""
    has_corpus = not db.is_empty()

    @cache
    def listed() -> pl.Series:
        return db.frame("select term from verdicts where verdict != 'keep' union select term from decisions")["term"]

    def is_our_list(words: list[str]) -> bool:
        """It may be of an earlier state of the corpus, so a few of its words may no longer be listed."""
        return bool(look_up(db, words)["term"].is_in(listed().implode()).sum() >= 0.8 * len(words))

    kept = []
    for source in sources:
        # With no corpus there is no list to know a text file by, and a first load is spared opening each one twice.
        is_suspect = isinstance(source, File) and not source.is_named and (has_corpus or source.format != "txt")
        if is_suspect and isinstance(source, File) and _is_ours(source, is_our_list if has_corpus else None):
            skip("written by stopsql", source.name)
        else:
            kept.append(source)
    return kept


def _is_ours(file: File, is_our_list: Callable[[list[str]], bool] | None) -> bool:
    with open(file.path, "rb", buffering=0) as stream:
        head = stream.read(HEAD)
        if OPENINGS.match(head):
            return True
        if not (is_our_list and file.size < LONGEST_LIST and b" " not in head.replace(b"\n ", b"")):
            return False
        content = head + stream.read()
    words = re.findall(r'[^\s"\[\],]+', content.decode(errors="replace"))
    return bool(WORD_LIST.fullmatch(content)) and len(set(words)) == len(words) and is_our_list(words)

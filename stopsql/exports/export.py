"""`export`: makes a target's files, and writes or checks them."""

from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import polars as pl

from stopsql import selecting
from stopsql.errors import StopsqlError, UsageError, require_choice
from stopsql.evaluation.judgements import Queries
from stopsql.exports import ENGINES, TARGETS, drift
from stopsql.exports.queries import without_needed
from stopsql.exports.words import Export, Words
from stopsql.lists import ready, stop_list
from stopsql.lists.overwriting import refuse_overwrite
from stopsql.messages import option
from stopsql.notes import counted, log
from stopsql.output.formats import FILE_FORMATS, as_text
from stopsql.text.languages import language_tag


def export(
    database: Path,
    options: stop_list.ListOptions,
    to: str | None,
    path: Path | None = None,
    check: bool = False,
    *,
    lang: str | None = None,
    queries: Queries | None = None,
    smaller_index: bool = False,
) -> Export:
    """With `lang`, that language's ready list. Without a target, a file's extension chooses among the plain ones."""
    extension = path.suffix.lower()[1:] if path else ""
    if not to and extension in ("tsv", "jsonl"):
        raise UsageError(t"there is no {extension} export; choose a target with {option('to')}")
    to = to or (extension if extension in ("csv", "json", "parquet", "xlsx") else "txt")
    require_choice(option("to"), to, TARGETS)
    if to in FILE_FORMATS and not path:
        raise UsageError(t"{option('to', to)} writes a file; name it with {option('output')}")
    if check and not path:
        raise UsageError(t"{option('check', True)} compares the list with a file; name it with {option('output')}")
    if smaller_index and to not in ENGINES:
        raise UsageError(t"{option('smaller_index', True)} is for a search engine; name one with {option('to')}")
    if (to in ENGINES or queries is not None) and options.get("screen", True):
        options = {"purpose": "search", **options}
    choice = stop_list.Choice.of(**options)
    if path:
        refuse_overwrite([path], database, [queries])
    with ready.corpus_of(lang, choice) if lang else selecting.documents(database, choice.where) as db:
        if not len(listed := stop_list.read(db, choice)):
            raise StopsqlError(t"the list is empty, so nothing was written. {stop_list.why_empty(db, choice)}")
        if not lang:
            stop_list.note_doubts(db, choice, len(listed))
        if queries is not None and not len(listed := without_needed(db, listed, queries)):
            raise StopsqlError(t"the queries need every word of the list, so nothing was written")
        if (smaller_index or to == "meilisearch") and queries is None:
            log.warning(
                t"The listed words are not indexed, so a query that has no others cannot find its documents. "
                t"{option('queries')} keeps the words that your queries need."
            )
        name = f"stopsql_{language_tag(lang)}" if lang else database.stem
        made: Export = resolve_name(f"stopsql.exports.{TARGETS[to]}")(Words(db, listed, name, smaller_index), path)
    if not len(made.rows):
        raise StopsqlError(
            t"{option('to', to)} can match no word of the list, so nothing was written; choose another target"
        )
    if check:
        drift.refuse(made, to)
    else:
        refuse_overwrite(made.files, database, [queries])
        _write(made, to)
    if isinstance(made.content, pl.DataFrame) and not path:
        return replace(made, content=as_text(made.content, to))
    return made


def _write(export: Export, to: str) -> None:
    for path in export.files:
        export.write(path, to, path)
    if export.files:
        terms, spellings = counted(export.rows["term"].n_unique(), "term"), counted(len(export.rows), "spelling")
        log.info(f"Wrote {terms} in {spellings} to {' and '.join(map(str, export.files))}.")
    if export.usage:
        log.info(export.usage)

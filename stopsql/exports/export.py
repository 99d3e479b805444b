"""`export`: makes a target's files, and writes them."""

from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import polars as pl

from stopsql import store
from stopsql.errors import UsageError, require_choice
from stopsql.exports import TARGETS
from stopsql.exports.words import Export, Words
from stopsql.lists import stop_list
from stopsql.notes import counted, log
from stopsql.output.files import refuse_overwrite, write_text
from stopsql.output.formats import FILE_FORMATS, as_text, write_rows


def export(database: Path, choice: stop_list.Choice, to: str | None, path: Path | None) -> Export:
    """Without a target, a file's extension chooses among the plain ones."""
    extension = path.suffix.lower()[1:] if path else ""
    if not to and extension in ("tsv", "jsonl"):
        raise UsageError(f"there is no {extension} export; choose a target with --to")
    to = to or (extension if extension in ("csv", "json", "parquet", "xlsx") else "txt")
    require_choice("--to", to, TARGETS)
    if to in FILE_FORMATS and not path:
        raise UsageError(f"--to {to} writes a file; name it with -o")
    if path:
        refuse_overwrite([path], database)
    with store.reading(database) as db:
        words = Words(db, stop_list.read_with_notes(db, choice), database.stem)
        made: Export = resolve_name(f"stopsql.exports.{TARGETS[to]}")(words, path)
    _write(made, to, database)
    if isinstance(made.content, pl.DataFrame) and not path:
        return replace(made, content=as_text(made.content, to))
    return made


def _write(export: Export, to: str, database: Path) -> None:
    files = {export.path: export.content, **export.companions} if export.path else {}
    refuse_overwrite(files, database)
    for path, content in files.items():
        if isinstance(content, pl.DataFrame):
            write_rows([content], path, to)
        else:
            write_text(content, path)
    if files:
        terms, spellings = counted(export.rows["term"].n_unique(), "term"), counted(len(export.rows), "spelling")
        log.info(f"Wrote {terms} in {spellings} to {' and '.join(map(str, files))}.")
    if export.usage:
        log.info(export.usage)

"""The stop list in the form that each target really matches. A target is one function and one entry here."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from stopsql import output, store
from stopsql.errors import UsageError, require_choice
from stopsql.exports import databases, libraries, lucene, plain
from stopsql.exports.words import Export, Words
from stopsql.lists import stop_list
from stopsql.notes import counted, log

TARGETS: dict[str, Callable[[Words, Path | None], Export]] = {
    "txt": plain.txt,
    "csv": plain.rows_as("csv"),
    "json": plain.rows_as("json"),
    "parquet": plain.rows_as("parquet"),
    "xlsx": plain.rows_as("xlsx"),
    "lucene": lucene.solr,
    "solr": lucene.solr,
    "elasticsearch": lucene.elasticsearch,
    "opensearch": lucene.elasticsearch,
    "postgres": databases.postgres,
    "duckdb": databases.duckdb,
    "meilisearch": databases.meilisearch,
    "sklearn": libraries.sklearn,
    "spacy": libraries.spacy,
    "mallet": libraries.mallet,
}


def export(database: Path, choice: stop_list.Choice, to: str | None, path: Path | None) -> Export:
    """Without a target, a file's extension chooses among the plain ones."""
    extension = path.suffix.lower()[1:] if path else ""
    if not to and extension in ("tsv", "jsonl"):
        raise UsageError(f"there is no {extension} export; choose a target with --to")
    to = to or (extension if extension in ("csv", "json", "parquet", "xlsx") else "txt")
    require_choice("--to", to, TARGETS)
    if to in output.FILE_FORMATS and not path:
        raise UsageError(f"--to {to} writes a file; name it with -o")
    if path:
        output.refuse_overwrite([path], database)
    with store.reading(database) as db:
        made = TARGETS[to](Words(db, stop_list.read_with_notes(db, choice), database.stem), path)
    _write(made, database)
    return made


def _write(export: Export, database: Path) -> None:
    files = {export.path: export.content, **export.companions} if export.path else {}
    output.refuse_overwrite(files, database)
    for path, content in files.items():
        if isinstance(content, pl.DataFrame):
            output.write_rows(content, path, export.format)
        else:
            output.write_text(content, path)
    if files:
        terms, spellings = counted(export.rows["term"].n_unique(), "term"), counted(len(export.rows), "spelling")
        log.info(f"Wrote {terms} in {spellings} to {' and '.join(map(str, files))}.")
    if export.usage:
        log.info(export.usage)

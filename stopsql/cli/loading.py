from typing import Annotated

from typer import Argument, Option

import stopsql
from stopsql.cli.options import Db, Encoding, InputFormat, Memory, TextColumn
from stopsql.errors import UsageError


def _once(option: str, values: list[str] | None) -> str | None:
    """Options like these may be repeated, so the last one must not win in silence."""
    if values and len(values) > 1:
        raise UsageError(f"give {option} once; --keep-column keeps further columns")
    return values[0] if values else None


def load(
    sources: Annotated[
        list[str] | None, Argument(metavar="SOURCE...", help="Files, folders, quoted globs, or - for stdin.")
    ] = None,
    lang: Annotated[str | None, Option(metavar="CODE", help="An ISO 639 code. [default: recognised]")] = None,
    profile: Annotated[str | None, Option(metavar="FILE", help="Use your own profile of the language.")] = None,
    script: Annotated[str | None, Option(metavar="NAME", help="Keep only this script's words, such as arabic.")] = None,
    pretokenized: Annotated[bool, Option("--pretokenized", help="Cut text at white space only.")] = False,
    corpus_only: Annotated[bool, Option("--corpus-only", help="Judge words by this corpus alone.")] = False,
    text_column: TextColumn = None,
    label_column: Annotated[list[str] | None, Option(metavar="NAME", help="The column of labels.")] = None,
    id_column: Annotated[list[str] | None, Option(metavar="NAME", help="The column of document names.")] = None,
    keep_column: Annotated[
        list[str] | None, Option(metavar="NAME", help="Keep this column too. May be repeated.")
    ] = None,
    record: Annotated[
        list[str] | None, Option(metavar="NAME", help="The XML element or JSON key of the documents.")
    ] = None,
    sql: Annotated[str | None, Option(metavar="QUERY", help="Load these rows of a DuckDB or SQLite file.")] = None,
    label_from_folder: Annotated[bool, Option("--label-from-folder", help="Label a file by its folder.")] = False,
    split: Annotated[str, Option(metavar="HOW", help="One document per file, paragraph, line or N words.")] = "file",
    encoding: Encoding = None,
    strip: Annotated[list[str] | None, Option(metavar="REGEX", help="Remove what matches. May be repeated.")] = None,
    input_format: InputFormat = None,
    dedupe: Annotated[bool, Option("--dedupe", help="Drop exact duplicates.")] = False,
    replace: Annotated[bool, Option("--replace", help="Start the corpus afresh; decisions stay.")] = False,
    update: Annotated[bool, Option("--update", help="Replace the documents whose ids the corpus has.")] = False,
    prune: Annotated[bool, Option("--prune", help="Drop the documents whose files are gone.")] = False,
    memory: Memory = "2GB",
    spark: Annotated[str | None, Option(metavar="MASTER", help="Read and count on a Spark cluster.")] = None,
    db: Db = None,
) -> None:
    """Add documents to the corpus."""
    if not (sources or prune or lang or profile):
        raise UsageError("name a file or a folder to load")
    stopsql.Corpus(db).load(
        *sources or (),
        lang=lang,
        profile=profile,
        script=script,
        pretokenized=pretokenized,
        corpus_only=corpus_only,
        text_column=text_column or (),
        label_column=_once("--label-column", label_column),
        id_column=_once("--id-column", id_column),
        keep_column=keep_column or (),
        record=_once("--record", record),
        sql=sql,
        label_from_folder=label_from_folder,
        split=split,
        encoding=encoding,
        strip=strip or (),
        input_format=input_format,
        dedupe=dedupe,
        replace=replace,
        update=update,
        prune=prune,
        memory=memory,
        spark=spark,
    )

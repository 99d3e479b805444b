from typing import Annotated

from typer import Option

import stopsql
from stopsql.cli.options import Db, Encoding, InputFormat, Memory, Sources, TextColumn


def load(
    sources: Sources,
    lang: Annotated[str | None, Option(metavar="CODE", help="An ISO 639 code. [default: recognised]")] = None,
    script: Annotated[str | None, Option(metavar="NAME", help="Keep only this script's words, such as arabic.")] = None,
    pretokenized: Annotated[bool, Option("--pretokenized", help="Cut text at white space only.")] = False,
    corpus_only: Annotated[bool, Option("--corpus-only", help="Judge words by this corpus alone.")] = False,
    text_column: TextColumn = None,
    label_column: Annotated[str | None, Option(metavar="NAME", help="The column of labels.")] = None,
    id_column: Annotated[str | None, Option(metavar="NAME", help="The column of document names.")] = None,
    label_from_folder: Annotated[bool, Option("--label-from-folder", help="Label a file by its folder.")] = False,
    split: Annotated[str, Option(metavar="HOW", help="One document per file, paragraph, line or N words.")] = "file",
    encoding: Encoding = None,
    strip: Annotated[list[str] | None, Option(metavar="REGEX", help="Remove what matches. May be repeated.")] = None,
    input_format: InputFormat = None,
    dedupe: Annotated[bool, Option("--dedupe", help="Drop exact duplicates.")] = False,
    replace: Annotated[bool, Option("--replace", help="Start the corpus afresh; decisions stay.")] = False,
    memory: Memory = "2GB",
    spark: Annotated[str | None, Option(metavar="MASTER", help="Read and count on a Spark cluster.")] = None,
    db: Db = None,
) -> None:
    """Add documents to the corpus."""
    stopsql.Corpus(db).load(
        *sources,
        lang=lang,
        script=script,
        pretokenized=pretokenized,
        corpus_only=corpus_only,
        text_column=text_column or (),
        label_column=label_column,
        id_column=id_column,
        label_from_folder=label_from_folder,
        split=split,
        encoding=encoding,
        strip=strip or (),
        input_format=input_format,
        dedupe=dedupe,
        replace=replace,
        memory=memory,
        spark=spark,
    )

"""Reads queries and relevance judgements: TREC files, BEIR files, or tables with a header."""

import os
import re
from contextlib import ExitStack
from dataclasses import replace

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.records import Record, ignore
from stopsql.reading.sources import read
from stopsql.reading.streams import single_file, whole_text

TREC_TOPIC = re.compile(r"<num>\s*(?:Number:)?\s*([^\s<]+).*?<title>\s*(?:Topic:)?([^<]*)", re.DOTALL | re.IGNORECASE)
CELL = re.compile(r'[^\t,;"]+')
QUERY_ID = ["_id", "id", "qid", "query_id", "query-id", "topic", "num"]
QUERY_COLUMNS = [["text", "query", "title"], QUERY_ID]
QREL_COLUMNS = [
    [*QUERY_ID[2:], "query"],
    ["corpus-id", "corpus_id", "doc", "doc_id", "doc-id", "docid", "docno", "document", "id"],
    ["grade", "score", "relevance", "rel", "label"],
]


def read_queries(path: str | os.PathLike[str], encoding: str | None) -> dict[str, str]:
    with ExitStack() as cleanup:
        file = single_file(path, cleanup)
        text = _text_of(file, encoding)
        lines = [line for line in text.splitlines() if line.strip()]
        if topics := TREC_TOPIC.findall(text):
            pairs = [(title, number.lstrip("0") or number) for number, title in topics]
        elif rows := _named_columns(file, text, QUERY_COLUMNS, encoding):
            pairs = [(query, name) for _, (query, name) in rows]
        elif rows := _named_columns(file, text, QUERY_COLUMNS[:1], encoding) if file.format != "txt" else []:
            pairs = [(query, str(place)) for place, (_, (query,)) in enumerate(rows, 1)]
        elif all(re.match(r"\S+\t", line) for line in lines):
            pairs = [line.partition("\t")[::-2] for line in lines]
        elif file.format == "txt":
            pairs = [(line, str(number)) for number, line in enumerate(lines, 1)]
        else:
            raise StopsqlError(f"{path}: cannot tell which column holds the queries; name the columns id and text")
    queries = {name.strip(): query for query, name in pairs}
    if not queries or len(queries) < len(pairs):
        raise StopsqlError(f"{path}: {'two queries share an id' if queries else 'holds no queries'}; mend the file")
    return queries


def read_qrels(path: str | os.PathLike[str], encoding: str | None) -> pl.DataFrame:
    """Without a header, rows of query, document and grade, with or without TREC's unused second column."""
    with ExitStack() as cleanup:
        file = single_file(path, cleanup)
        text = _text_of(file, encoding)
        lines = enumerate(text.splitlines(), 1)
        rows = _named_columns(file, text, QREL_COLUMNS, encoding) or [
            (number, re.split("[\t,;]" if re.search("[\t,;]", line) else " +", line.strip()))
            for number, line in lines
            if line.strip()
        ]
    judgements = []
    for number, cells in rows:
        if len(cells) not in (3, 4) or not re.fullmatch(r"-?\d+(\.0+)?", cells[-1].strip()):
            raise StopsqlError(
                f"{path}, row {number}: not a query, a document and a whole-number grade; "
                "mend the row, or name the columns query, doc and grade"
            )
        judgements.append((cells[0].strip(), cells[-2].strip(), int(float(cells[-1]))))
    return pl.DataFrame(judgements, {"query": pl.String, "name": pl.String, "grade": pl.Int64}, orient="row")


def _text_of(file: File, encoding: str | None) -> str:
    if file.format in ("xlsx", "parquet"):
        raise StopsqlError(f"{file.shown}: queries and judgements are read from text files; save it as CSV")
    return whole_text(file, ReadOptions(encoding=encoding), "is it the right file?")


def _named_columns(file: File, text: str, roles: list[list[str]], encoding: str | None) -> list[tuple[int, list[str]]]:
    """The numbered rows of a table that has a column for each role, under any of that role's names."""
    is_json = text.lstrip().startswith(("{", "["))
    head = text[:100_000].lower()
    for cells in [re.findall(r'"([^"]+)"\s*:', head)] if is_json else map(CELL.findall, head.splitlines()[:50]):
        names = [next((name for name in role if name in map(str.strip, cells)), "") for role in roles]
        if all(names):
            table = replace(file, format="json" if is_json else "tsv")
            columns = [read(table, ReadOptions((name,), encoding=encoding), ignore) for name in names]
            rows = zip(*([row for row in column if isinstance(row, Record)] for column in columns), strict=True)
            return [(row[0].row or 0, [str(cell.text) for cell in row]) for row in rows]
    return []

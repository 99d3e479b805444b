"""Reads queries and relevance judgements: TREC files, or tables with a header, as BEIR's are."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.reading.files import File
from stopsql.reading.options import ReadOptions
from stopsql.reading.streams import single_file, whole_text
from stopsql.reading.tables import Table, table_of, tables

TREC_TOPIC = re.compile(
    r"<num>\s*(?:Number:)?\s*([^\s<]+).*?<(?:\w+-)?title[^<>]*>\s*(?:Topic:)?([^<]*)", re.DOTALL | re.IGNORECASE
)
QUERY_ID = ["_id", "id", "qid", "query_id", "query-id", "topic", "num"]
QUERY_TEXT = ["text", "query", "title"]
QREL_COLUMNS = [
    [*QUERY_ID[2:], "query"],
    ["corpus-id", "corpus_id", "doc", "doc_id", "doc-id", "docid", "docno", "document", "id"],
    ["grade", "score", "relevance", "rel", "label"],
]
GRADE = r"-?\d+(?:\.0+)?"
AnyPath = str | os.PathLike[str]
type Queries = AnyPath | Iterable[str] | Mapping[str, str] | pl.DataFrame


def read_queries(given: Queries, encoding: str | None, needs_ids: bool = True) -> dict[str, str]:
    """By id. A log's queries need none, and are numbered."""
    if isinstance(given, str | os.PathLike):
        pairs = _in_file(given, encoding, needs_ids)
    elif isinstance(given, Mapping):
        pairs = [(str(name), query) for name, query in given.items()]
    else:
        table = table_of(given, QUERY_TEXT + QUERY_ID, "queries")
        pairs = _in_table(replace(table, header=["text"]) if len(table.header) < 2 else table, needs_ids)
    queries = {_query_id(name): query for name, query in pairs}
    if (needs_ids and len(queries) < len(pairs)) or not pairs:
        source = given if isinstance(given, str | os.PathLike) else "queries"
        raise StopsqlError(f"{source}: {'two queries share an id' if queries else 'holds no queries'}; mend it")
    return queries if len(queries) == len(pairs) else dict(_numbered(query for _, query in pairs))


def _numbered(queries: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(number), query) for number, query in enumerate(queries, 1)]


def _in_table(table: Table, needs_ids: bool) -> list[tuple[str, str]]:
    name, query = table.place(QUERY_ID), table.place(QUERY_TEXT)
    if query is None or (name is None and needs_ids and len(table.header) > 1):
        raise table.unnamed("id and text")
    rows = [cells for _, cells in table.rows]
    return (
        _numbered(cells[query] for cells in rows) if name is None else [(cells[name], cells[query]) for cells in rows]
    )


def _in_file(path: AnyPath, encoding: str | None, needs_ids: bool) -> list[tuple[str, str]]:
    with ExitStack() as cleanup:
        file, text = _with_text(single_file(path, cleanup), encoding)
        lines = [line for line in text.splitlines() if line.strip()]
        if topics := TREC_TOPIC.findall(text):
            return topics
        if re.match(r"\s*(?:<[?\w]|\.I\s)", text):
            raise StopsqlError(f"{path}: these topics are not in TREC's form; save them as a table with id and text")
        if lines and all(re.fullmatch(r"\S*\d\S*\t[^\t]*", line) for line in lines):
            return [(name, query) for name, _, query in (line.partition("\t") for line in lines)]
        if file.format == "txt" and not any("\t" in line for line in lines) and not _has_header(lines):
            return _numbered(lines)
        return _in_table(_first_table(file, QUERY_TEXT + QUERY_ID, encoding), needs_ids)


def read_qrels(path: AnyPath, encoding: str | None) -> pl.DataFrame:
    """Without a header, rows of query, document and grade, with or without TREC's unused second column."""
    with ExitStack() as cleanup:
        file, text = _with_text(single_file(path, cleanup), encoding)
        rows = [(number, line.split()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
        if not (rows and len(rows[0][1]) in (3, 4) and re.fullmatch(GRADE, rows[0][1][-1]) and file.format != "csv"):
            table = _first_table(file, [name for names in QREL_COLUMNS for name in names], encoding)
            places = [place for names in QREL_COLUMNS if (place := table.place(names)) is not None]
            if len(places) == len(QREL_COLUMNS):
                rows = [(number, [cells[place] for place in places]) for number, cells in table.rows]
            elif re.fullmatch(GRADE, table.header[-1].strip()):
                rows = [(1, table.header), *table.rows]
            else:
                raise table.unnamed("query, doc and grade")
    judgements = []
    for number, cells in rows:
        if len(cells) not in (3, 4) or not (cells[-2].strip() and re.fullmatch(GRADE, cells[-1].strip())):
            raise StopsqlError(
                f"{path}, row {number}: not a query, a document and a whole-number grade; "
                "mend the row, or name the columns query, doc and grade"
            )
        judgements.append((_query_id(cells[0]), cells[-2].strip(), int(float(cells[-1]))))
    return pl.DataFrame(judgements, {"query": pl.String, "name": pl.String, "grade": pl.Int64}, orient="row")


def _query_id(name: str) -> str:
    """TREC writes 051 in one file and 51 in the other."""
    return re.sub(r"^0+(?=\d+$)", "", name.strip())


def _has_header(lines: list[str]) -> bool:
    return bool(lines) and set(re.split("[,;]", lines[0].strip().lower())) <= {*QUERY_ID, *QUERY_TEXT}


def _with_text(file: File, encoding: str | None) -> tuple[File, str]:
    if file.format in ("xlsx", "parquet"):
        return file, ""
    text = whole_text(file, ReadOptions(encoding=encoding), "is it the right file?")
    return replace(file, format="jsonl") if file.format == "txt" and text.startswith("{") else file, text


def _first_table(file: File, names: list[str], encoding: str | None) -> Table:
    if table := next(tables(file, names, encoding), None):
        return table
    raise StopsqlError(f"{file.shown}: is empty; is it the right file?")

"""Reads queries and relevance judgements: TREC files, BEIR files, or tables with a header."""

import os
import re
from contextlib import ExitStack

import polars as pl

from stopsql.errors import StopsqlError
from stopsql.reading.batches import as_strings, batches
from stopsql.reading.options import ReadOptions
from stopsql.reading.streams import read_small, single_file

TREC_TOPIC = re.compile(r"<num>\s*(?:Number:)?\s*([^\s<]+).*?<title>\s*(?:Topic:)?([^<]*)", re.DOTALL | re.IGNORECASE)
ID_NAMES = ["_id", "id", "qid", "query_id", "query-id", "topic", "num"]
TEXT_NAMES = ["text", "query", "title"]


def read_queries(path: str | os.PathLike[str], encoding: str | None) -> dict[str, str]:
    with ExitStack() as cleanup:
        file = single_file(path, cleanup)
        text = read_small(file.path, encoding) if file.is_stdin else read_small(path, encoding)
        lines = [line for line in text.splitlines() if line.strip()]
        names = re.findall(r"[\w-]+", "\n".join(lines[:1]).lower())
        id_name = next((name for name in ID_NAMES if name in names), None)
        text_name = next((name for name in TEXT_NAMES if name in names), None)
        if topics := TREC_TOPIC.findall(text):
            pairs = [(number.lstrip("0") or number, title) for number, title in topics]
        elif text_name and (id_name or file.format != "txt"):
            file.format = file.format if file.format != "txt" else "jsonl" if text.lstrip()[0] == "{" else "tsv"
            options = ReadOptions((text_name,), id_column=id_name, encoding=encoding)
            tables = batches({0: file}, options, skip=lambda reason, what: None)
            pairs = [pair for table in tables for pair in zip(table["name"], as_strings(table["text"]), strict=True)]
        elif all("\t" in line for line in lines):
            pairs = [line.partition("\t")[::2] for line in lines]
        elif file.format == "txt":
            pairs = [(str(number), line) for number, line in enumerate(lines, 1)]
        else:
            raise StopsqlError(f"{path}: cannot tell which column holds the queries; name the columns id and text")
    queries = {name.strip(): query for name, query in pairs}
    if not queries or len(queries) < len(pairs):
        raise StopsqlError(f"{path}: {'two queries share an id' if queries else 'holds no queries'}; mend the file")
    return queries


def read_qrels(path: str | os.PathLike[str], encoding: str | None) -> pl.DataFrame:
    """Rows of query, document and grade, with or without TREC's unused second column."""
    rows = []
    lines = [(number, line.strip()) for number, line in enumerate(read_small(path, encoding).splitlines(), 1)]
    for place, (number, line) in enumerate(item for item in lines if item[1].strip(",;\t")):
        separator = next((mark for mark in "\t;," if line.count(mark) >= 2), None)
        cells = [cell.strip().strip('"') for cell in line.split(separator)]
        if len(cells) in (3, 4) and re.fullmatch(r"-?\d+(\.0+)?", cells[-1]):
            rows.append((cells[0], cells[-2], int(float(cells[-1]))))
        elif place > 0:
            raise StopsqlError(f"{path}, row {number}: not a query, a document and a whole-number grade; mend the row")
    return pl.DataFrame(rows, {"query": pl.String, "name": pl.String, "grade": pl.Int64}, orient="row")

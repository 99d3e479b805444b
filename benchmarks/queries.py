"""Every query of queries.md in a stock DuckDB client: over the file's views, and over plain tables of the same rows.

python benchmarks/queries.py DATA_FOLDER
"""

import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import polars as pl

from stopsql import Corpus

QUERIES = re.findall(
    r"(?s)\n\n([^\n?]+\?)(?:(?!```).)*```sql\n(.*?)```", (Path(__file__).parent.parent / "queries.md").read_text()
)


def seconds(client, sql):
    start = time.perf_counter()
    client.execute(sql.replace("'water'", "'الماء'").replace("'the'", "'في'")).fetchall()
    return time.perf_counter() - start


def main(data):
    articles = pl.read_parquet(data / "corpora" / "ar_sanad_khaleej.parquet")
    Corpus("views.duckdb").load(articles.with_columns(year=pl.int_range(pl.len()) % 10), keep_column="year")
    shutil.copy(data / "stoplists" / "ar_lucene.txt", "list.txt")
    views, tables = (
        duckdb.connect("views.duckdb", read_only=True),
        duckdb.connect(shutil.copy("views.duckdb", "tables.duckdb")),
    )
    for name in ("tokens", "doc_terms", "stop_list", "ranking", "term_stats"):
        tables.execute(f"create table plain as from {name}; drop view {name}; alter table plain rename to {name}")
    print("| Query | Views, seconds | Plain tables, seconds |\n|---|--:|--:|")
    for question, sql in QUERIES:
        print(f"| {question} | {seconds(views, sql):.2f} | {seconds(tables, sql):.2f} |", flush=True)


if __name__ == "__main__":
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(data_folder)

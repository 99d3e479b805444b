"""Every query of queries.md in a stock DuckDB client, through `stopsql query`, and over plain tables of the same rows.

python benchmarks/queries.py DATA_FOLDER
"""

import os
import re
import shutil
import subprocess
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


def seconds(ask, sql):
    start = time.perf_counter()
    ask(sql.replace("'water'", "'الماء'").replace("'the'", "'في'"))
    return time.perf_counter() - start


def through_cli(sql):
    command = [sys.executable, "-m", "stopsql", "query", sql, "--db", "views.duckdb"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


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
    ways = [lambda sql: views.execute(sql).fetchall(), through_cli, lambda sql: tables.execute(sql).fetchall()]
    print("| Seconds, best of two | Stock client | `stopsql query` | Plain tables |\n|---|--:|--:|--:|")
    for question, sql in QUERIES:
        times = " | ".join(f"{min(seconds(ask, sql) for _ in range(2)):.2f}" for ask in ways)
        print(f"| {question} | {times} |", flush=True)


if __name__ == "__main__":
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(data_folder)

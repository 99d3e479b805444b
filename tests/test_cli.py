import json
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from helpers import ROOT, SAMPLES, process, write

from stopsql import Corpus, exports
from stopsql.cli import COMMANDS
from stopsql.output.tables import table
from stopsql.ranking.methods import METHODS

PUBLIC = {
    "documents": "doc_id name label length",
    "tokens": "doc_id position term form",
    "term_forms": "term form frequency",
    "doc_terms": "doc_id term frequency probability",
    "term_stats": "term frequency document_frequency mean_probability variance_probability entropy grammar_score",
    "ranking": "rank term verdict points mean_rank variance_rank entropy_rank",
    "decisions": "term decision reason",
    "stop_list": "rank term",
}


def test_public_relations_and_their_comments(sample):
    corpus = sample("en")
    for relation, columns in PUBLIC.items():
        assert set(columns.split()) <= set(corpus.query(f"from {relation} limit 1").columns)
    for catalog in ["tables", "views", "columns"]:
        comments = corpus.query(f"select comment from duckdb_{catalog}() where database_name = 'corpus'")["comment"]
        assert len(comments) > 5
        assert all(comment and comment.endswith(".") for comment in comments)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_a_method_and_a_place_in_the_docs(cli, command):
    name, manual = command.__name__, (ROOT / "docs" / "commands.md").read_text()
    shown = cli(name, "--help").out
    assert command.__doc__[:30] in shown
    assert getattr(Corpus, name).__doc__
    assert f"## {name}\n" in manual
    assert not [flag for flag in set(re.findall(r"--[a-z][a-z-]+", shown)) if flag not in manual]


def test_every_method_and_target_is_documented():
    for names, page in [(METHODS, "methods.md"), (exports.TARGETS, "exports.md")]:
        assert not [name for name in names if f"`{name}`" not in (ROOT / "docs" / page).read_text()]


@pytest.mark.slow
def test_every_documented_query_runs(corpus):
    corpus.load(pl.read_csv(SAMPLES / "en.csv").with_columns(year=pl.int_range(40) % 3), keep_column="year")
    corpus.mark("the", "keep")
    write("list.txt", "the\nof\n")
    queries = re.findall(r"```sql\n(.*?)```", (ROOT / "queries.md").read_text(), re.DOTALL)
    assert len(queries) >= 15
    for sql in queries:
        assert len(corpus.query(sql)), sql


def test_help_imports_nothing_heavy():
    imported = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "stopsql", "--help"], capture_output=True, text=True
    )
    assert "typer" in imported.stderr
    assert not re.search("duckdb|polars|numpy", imported.stderr)


def test_formats(sample, cli):
    expected = sample("pa").rank(5)
    assert expected.columns[:4] == ["rank", "term", "verdict", "points"]
    assert json.loads(cli("rank", "--top", 5, "--format", "json").out) == expected.to_dicts()
    assert pl.read_csv(cli("rank", "--top", 5, "--format", "csv").out.encode()).equals(expected)
    for name, read in [("r.parquet", pl.read_parquet), ("new/r.csv", pl.read_csv), ("r.json", pl.read_json)]:
        assert cli("rank", "--top", 5, "-o", name).out == ""
        assert read(name).equals(expected)
    cli("rank", "-o", "r.doc").fails_with(".csv", code=2)


def test_text_stays_text_in_a_workbook(sample, cli):
    sample("en")
    cli("query", "select '=1+1' as a, '{=2}' as b, 'http://x.y' as c, [1] as d, sum(1) as e", "-o", "q.xlsx")
    cells = openpyxl.load_workbook("q.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        ("=1+1", "s"),
        ("{=2}", "s"),
        ("http://x.y", "s"),
        ("[1]", "s"),
        (1, "n"),
    ]


def test_json_is_strict(sample, cli):
    sample("en")
    shown = cli("query", "select 'inf'::double as a, 1 as a, date '2020-01-02' as c", "--format", "json").out
    assert json.loads(shown) == [{"a": None, "a_1": 1, "c": "2020-01-02"}]


def test_tables_line_up_in_every_script():
    rows = pl.DataFrame({"term": ["ਨੂੰ", "中国", "في", "a\x1b[0m"], "n": [1, 22, 333, 0.123456]}, strict=False)
    assert table(rows).splitlines() == [
        "term           n",
        "ਨੂੰ              1",
        "中国          22",
        "في           333",
        "a\\x1b[0m  0.1235",
    ]
    assert "\u200eفي\u200e  " in table(rows, on_terminal=True)


def test_query_reads_a_file_or_stdin(sample, cli):
    sample("en")
    sql = "-- how many\nselect count(*) as n from documents;"
    assert cli("query", "--file", write("q.sql", sql.encode("utf-16")), "--format", "csv").out == "n\n40\n"
    assert process("query", "--format", "csv", input=sql).stdout == "n\n40\n"


@pytest.mark.parametrize("reason", ["=1+1", "'=1+1", "@a", "-a", "'plain", "-1.5"])
def test_text_stays_text_in_a_csv_file(sample, cli, loaded, reason):
    sample("en").mark("the", "keep", reason=reason)
    sql = 'select term, decision, reason, -2 as "=n" from decisions'
    cli("query", sql, "-o", "d.csv")
    guard = "" if reason in ("'plain", "-1.5") else "'"
    assert Path("d.csv").read_text() == f"term,decision,reason,'=n\nthe,keep,{guard}{reason},-2\n"
    assert cli("query", sql, "--format", "csv").out == f"term,decision,reason,=n\nthe,keep,{reason},-2\n"
    assert loaded(["the"]).review(apply="d.csv")["reason"].item() == reason


def test_an_exported_term_stays_text(corpus, loaded):
    corpus.load(["=a b"], pretokenized=True)
    corpus.mark("=a", "stop")
    corpus.export("list.csv")
    assert "'=a,'=a\n" in Path("list.csv").read_text()
    assert loaded(["c"], pretokenized=True).mark(decision="stop", file="list.csv")["term"].item() == "=a"


def test_a_long_result_has_one_header_in_every_format(sample, cli):
    sample("en")
    sql, numbers = "select range as n from range(50000)", list(range(50000))
    assert (
        cli("query", sql).out.split() == cli("query", sql, "--format", "csv").out.split() == ["n", *map(str, numbers)]
    )
    assert [row["n"] for row in json.loads(cli("query", sql, "--format", "json").out)] == numbers


def test_a_mistake_in_a_query_gets_one_line(sample, cli):
    sample("en")
    cli("query", "select trem from term_stats").fails_with("trem", "term")


def test_the_database_comes_from_the_environment(cli, monkeypatch):
    monkeypatch.setenv("STOPSQL_DB", "it's here/my db")
    cli("load", write("a.txt", "a"))
    assert Corpus("it's here/my db").rank()["term"].to_list() == ["a"]

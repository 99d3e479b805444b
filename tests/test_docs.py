"""Runs the commands of the manual, page by page, and compares the output that it shows."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from helpers import ROOT, SAMPLES, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# .ci/installs runs the first. The others need the data folder, a server or a cluster.
RUN_ELSEWHERE = re.compile(r"python3.14 -m venv|pip install|python benchmarks/|psql |stopsql load hdfs:")


@pytest.fixture
def example_files(loaded):
    """What the pages take for granted."""
    shutil.copytree(SAMPLES, "data/sample")
    english = pl.read_csv(SAMPLES / "en.csv")
    for name, label, text in pl.read_csv(SAMPLES / "ar.csv").rows():
        write(f"articles/{label}/{name}.txt", text)
    english.write_csv("articles.csv")
    english.with_columns(title="label", body="text", year=2020).write_csv("posts.csv")
    with sqlite3.connect("posts.db") as posts:
        posts.execute("create table posts as select 1 as id, 'the text' as body")
    write("published.txt", "the\nof\n")
    write("topics.tsv", "1\tthe home side\n")
    write("qrels.tsv", "1 0 sport-01 1\n")
    loaded(english.filter(label="health")).path.rename("medical.duckdb")


def shell(command):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    return subprocess.run(
        ["bash", "-c", command], env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search(r"(?m)^(\$ |stopsql (?!load hdfs)|import )", page.read_text())],
    ids=lambda page: page.name,
)
@pytest.mark.slow
def test_the_pages_commands(page, example_files):
    names = {}
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page.read_text()):
        if language == "python":
            exec(block, names)
        for command in block.splitlines() if language == "sh" else ():
            if not RUN_ELSEWHERE.match(command):
                assert (done := shell(command)).returncode == 0, (command, done.stdout)
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", block) if language == "console" else ():
            done = shell(command)
            assert re.fullmatch(re.escape(shown).replace("…\\\n", "(?s:.*)"), done.stdout), (command, done.stdout)
            assert (done.returncode != 0) == ("Error: " in shown), (command, done.stdout)


@pytest.mark.slow
def test_the_readmes_table_of_commands(example_files):
    commands = re.findall(r"`(stopsql [a-z]+ [^`]+|stopsql report)`", (ROOT / "README.md").read_text())
    assert len(commands) >= 6
    for command in commands:
        assert (done := shell(command)).returncode == 0, (command, done.stdout)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "queries.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

import itertools
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pytest
from engines.cases import AWKWARD, CORPORA, MORE_CORPORA, Case
from helpers import ROOT, SAMPLES, missing
from hypothesis import settings

from stopsql import Corpus, store
from stopsql.cli import run
from stopsql.store.steps import Plan

COMPILE = Plan.sql
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", default=os.environ.get("CI") == "true", help="run every test")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        pytest.skip("slow; --slow runs it, and so does CI")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("STOPSQL_DB", raising=False)


@pytest.fixture
def corpus(tmp_path):
    """The file that the CLI uses by default."""
    return Corpus(tmp_path / "stopsql.duckdb")


@pytest.fixture
def loaded(tmp_path):
    """Loads anything into a file of its own."""
    numbers = itertools.count()

    def load(*sources, **options):
        corpus = Corpus(tmp_path / f"corpus{next(numbers)}.duckdb")
        corpus.load(*sources, **options)
        return corpus

    return load


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    def fails_with(self, *phrases, code=1):
        assert (self.code, self.out) == (code, ""), self
        *notes, error = self.err.splitlines()
        assert error.startswith("Error: "), self.err
        assert all("too small for the screen" in note for note in notes), self.err
        for phrase in phrases:
            assert phrase in error


@pytest.fixture
def cli(capfd):
    def call(*arguments):
        capfd.readouterr()
        return Outcome(run(list(map(str, arguments))), *capfd.readouterr())

    return call


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("STOPSQL_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "corpora").is_dir():
        missing(f"the real corpora are not in {folder}; set STOPSQL_TEST_DATA")
    return folder.resolve()


@pytest.fixture(scope="session")
def _loaded_once(tmp_path_factory):
    """The workers share these, so each is loaded under another name first."""
    own = tmp_path_factory.getbasetemp()
    folder = own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own

    def load(source, lang):
        corpus, loading = Corpus(folder / f"{source.stem}_{lang}.duckdb"), Corpus(folder / f"{os.getpid()}.duckdb")
        if not corpus.path.exists():
            with pytest.MonkeyPatch.context() as whole:
                whole.setattr(Plan, "sql", COMPILE)
                loading.load(source, lang=lang)
            loading.path.replace(corpus.path)
        return corpus

    return load


@pytest.fixture(scope="session")
def _screen_without_rows(_loaded_once):
    tables = [
        "grammar_scores",
        "screen_evidence",
        "negations",
        "stopsql_languages",
        "stopsql_evidence",
        "stopsql_screened",
    ]
    with store.reading(_loaded_once(SAMPLES / "en.csv", None).path) as db:
        columns = {
            table: [f'null::{kind} as "{name}"' for name, kind, *_ in db.rows(f"describe {table}")] for table in tables
        }
    return {table: f"select {', '.join(columns[table])} where false" for table in tables} | {
        "name_languages": "select 1"
    }


@pytest.fixture
def no_screen(request, monkeypatch, _screen_without_rows):
    """For tests of what is read and counted. Judging the words would take most of their time."""
    if request.node.get_closest_marker("screened"):
        return
    monkeypatch.setattr(Plan, "sql", lambda plan, name: _screen_without_rows.get(name) or COMPILE(plan, name))


@pytest.fixture
def real(data, _loaded_once, tmp_path):
    """A copy of a real corpus, to do anything with."""
    return lambda name, lang=None: Corpus(
        shutil.copy(_loaded_once(data / "corpora" / f"{name}.parquet", lang).path, tmp_path / f"{name}.duckdb")
    )


@pytest.fixture
def sample(_loaded_once, corpus):
    """A sample corpus, in the CLI's default file."""
    return lambda code, lang=None: Corpus(shutil.copy(_loaded_once(SAMPLES / f"{code}.csv", lang).path, corpus.path))


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("needs playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium") or missing("needs chromium"))


@pytest.fixture
def case(data, corpus, request):
    """A hundred real articles in one language, and their list."""
    code = request.param
    articles = pl.read_parquet(data / "corpora" / f"{(CORPORA | MORE_CORPORA)[code]}.parquet")["text"]
    texts = [*articles.gather_every(len(articles) // 100), AWKWARD[code]]
    corpus.load(texts, lang=code)
    corpus.mark(corpus.tokenizer()(AWKWARD[code]), "stop")
    return Case(code, corpus, "\n".join(texts), set(corpus.stop_words()))

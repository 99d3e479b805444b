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

from stopsql import Corpus
from stopsql.cli import run

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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
    folder = tmp_path_factory.mktemp("corpora")

    def load(source, lang):
        corpus = Corpus(folder / f"{source.stem}_{lang}.duckdb")
        if not corpus.path.exists():
            corpus.load(source, lang=lang)
        return corpus

    return load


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

"""Several corpora in one file."""

from pathlib import Path

import polars as pl
import pytest
from helpers import SAMPLES, write

from stopsql import StopsqlError, UsageError

CORPORA = {"en": "en_bbc", "fr": "fr_masakhanews", "tr": "tr_ttc3600", "zh": "zh_thucnews"}


def articles(data, code, count):
    texts = pl.read_parquet(data / "corpora" / f"{CORPORA[code]}.parquet")["text"]
    return texts.gather_every(len(texts) // count).to_frame().with_columns(label=pl.lit(code))


def assert_same(whole, where, alone):
    assert whole.rank(None, where=where).equals(alone.rank(None))
    assert whole.export(purpose="topics", where=where).equals(alone.export(purpose="topics"))
    assert whole.review(where=where).equals(alone.review())


@pytest.mark.parametrize(
    "counts",
    [
        {"fr": 30, "en": 150},  # both are cut at French elisions
        {"fr": 2, "en": 400},  # neither is
        {"tr": 100, "en": 150},  # I is not ı
        {"en": 40, "fr": 60},
        {"zh": 40, "fr": 60},
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_part_is_what_loading_it_alone_gives(data, loaded, counts):
    part, rest = (articles(data, code, count) for code, count in counts.items())
    assert_same(loaded(rest, part), f"label = '{next(iter(counts))}'", loaded(part))


def test_each_document_has_its_language(data, corpus):
    corpus.load(articles(data, "en", 200), articles(data, "fr", 1), articles(data, "zh", 20), SAMPLES / "ar.csv", [""])
    found = corpus.query("select language, count(*) from documents group by all")
    assert dict(found.rows()) == {"en": 203, "fr": 1, "zh": 20, "ar": 40, None: 1}


def test_lang_names_the_documents_that_show_no_language(loaded):
    texts = ["figs", "", "the cat is in the house and it is on the mat"]
    assert loaded(texts, lang="en").query("select language from documents").to_series().to_list() == ["en", None, "en"]


@pytest.mark.slow
def test_every_command_takes_a_condition(loaded, corpus, cli):
    corpus.load(SAMPLES / "en.csv", SAMPLES / "ar.csv")
    alone, where = loaded(SAMPLES / "ar.csv"), "language = 'ar'"
    for one in (corpus, alone):
        one.mark("في", "keep")
    write("list.txt", "من\nthe\n")
    write("text.txt", "the من في")
    commands = ["rank --method chi2", "why من", "export", "compare list.txt", "clean text.txt", "review", "evaluate"]
    for command in map(str.split, commands):
        assert cli(*command, "--where", where).out == cli(*command, "--db", alone.path).out != "", command
    assert corpus.report("page.html", where=where).equals(alone.report("alone.html"))
    assert corpus.analyzer(where=where)("the من في") == ["the", "في"]
    assert corpus.info(where=where).filter(section="size").equals(alone.info().filter(section="size"))


def test_a_kept_column(corpus):
    corpus.load([{"text": "old words", "year": 1990}, {"text": "new", "year": 2020}], keep_column="year")
    assert corpus.rank(where="year > 2000 -- recent")["term"].to_list() == ["new"]


@pytest.mark.parametrize(
    "where",
    [
        "true); copy (select 1) to 'mine.csv'; select (1",
        "doc_id in (with c as (copy (select 1) to 'mine.csv') select 1)",
        "doc_id in (with d as (delete from documents returning doc_id) from d)",
        "exists (from enable_logging(storage = 'file', storage_path = 'mine.csv'))",
        "labl = 'x'",
        "",
    ],
)
def test_a_condition_only_reads(sample, where):
    corpus, mine = sample("en"), write("mine.csv", "mine")
    before = corpus.path.read_bytes()
    with pytest.raises(UsageError, match=r"where= takes a condition .* doc_id, name, label"):
        corpus.rank(where=where)
    assert (mine.read_text(), corpus.path.read_bytes()) == ("mine", before)
    assert sorted(path.name for path in Path().iterdir()) == ["mine.csv", "stopsql.duckdb"]


def test_a_condition_that_nothing_meets(sample):
    with pytest.raises(StopsqlError, match="no document that holds a word meets"):
        sample("en").stop_words(where="label = 'absent'")

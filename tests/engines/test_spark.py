"""Spark loads, on a cluster of two executors on this machine."""

import shutil
import sys
from pathlib import Path

import polars as pl
import pytest
from helpers import SAMPLES, missing, write

from stopsql import StopsqlError, UsageError

MASTER = "local-cluster[2,1,1024]"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    try:
        import pyspark
        from pyspark.sql import SparkSession
    except ImportError:
        missing("needs the spark extra")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_HOME", pyspark.__path__[0])
        options = {"spark.ui.enabled": "false", "spark.log.level": "OFF", "spark.driver.host": "127.0.0.1"}
        with SparkSession.builder.master(MASTER).config(map=options).getOrCreate() as session:
            yield session


def exact_figures(corpus):
    return [
        corpus.query("select * exclude (term_id, grammar_score) from term_stats order by term").rows(),
        *(corpus.query(f"from {name} order by all").rows() for name in ["term_forms", "corpus_size", "labels"]),
        *(corpus.rank(None, method).drop("verdict").rows() for method in ["alajmi", "puri"]),
    ]


def test_a_cluster_gives_what_one_machine_gives(spark, data, real, corpus, cli, monkeypatch):
    monkeypatch.setattr("stopsql.spark.partitions.PARTITION_BYTES", 100_000)  # so that Spark cuts the larger files
    articles = pl.read_parquet(data / "corpora" / "ar_ant.parquet")
    Path("in").mkdir()
    for number, part in enumerate([articles[:5000], articles[5000:5500], articles[5500:6000]]):
        part.rename({"text": "body" if number == 1 else "text"}).write_parquet(f"in/b[{number}].parquet")
    articles[6000:8000].write_ndjson("in/_rest.jsonl")
    articles[8000:].write_csv("in/rest.csv", separator=";")
    assert cli("load", "in", "--spark", MASTER).code == 0

    local = real("ar_ant")
    assert exact_figures(corpus) == exact_figures(local)
    assert corpus.rank(50, "chi2").drop("verdict").equals(local.rank(50, "chi2").drop("verdict"))
    assert len(set(corpus.stop_words()) ^ set(local.stop_words())) < 10

    relations = set(corpus.query("show tables")["name"])
    assert not {"documents", "tokens", "doc_terms", "passages"} & relations
    assert 250_000 < corpus.query("select count(*) from sample_tokens").item() < 350_000
    for command in [["why", "في"], ["export"], ["info"], ["review"], ["rank"], ["report"]]:
        outcome = cli(*command)
        assert outcome.code == 0
        assert "Spark load keeps" in outcome.out + outcome.err
    cli("rank", "--method", "dispersion").fails_with("sample")
    cli("evaluate").fails_with("sample")
    cli("load", SAMPLES / "ar.csv").fails_with("--replace", code=2)
    corpus.load(SAMPLES / "ar.csv", replace=True)
    assert not any(name.startswith("sample_") for name in corpus.query("show tables")["name"])


def test_a_spark_dataframe_in_many_partitions(spark, loaded):
    articles = (
        pl.read_csv(SAMPLES / "pa.csv")
        .rename({"text": "a.b"})
        .extend(pl.DataFrame({"id": "x", "label": "y", "a.b": ""}))
    )
    frame = spark.createDataFrame(articles.rows(), articles.columns).repartition(18)
    clustered, local = loaded(frame), loaded(articles)
    assert exact_figures(clustered) == exact_figures(local)
    assert clustered.stop_words() == local.stop_words()


@pytest.mark.parametrize("as_uri", [False, True])
def test_text_files(spark, loaded, monkeypatch, as_uri):
    monkeypatch.setattr("stopsql.spark.partitions.PARTITION_BYTES", 1000)
    write("in/long one.txt", "\r\n".join(pl.read_csv(SAMPLES / "en.csv")["text"]))
    write("in/a%20b.txt", "one more\n" * 500)
    write("in/short one.txt", "我的书在桌子上\nthe end".encode("utf-16"))
    source = f"file://{Path('in').resolve()}" if as_uri else "in"
    assert exact_figures(loaded(source, split="line", spark=MASTER)) == exact_figures(loaded("in", split="line"))


def test_a_cluster_finds_the_language_and_cuts_by_its_rules(spark, data, loaded):
    source = data / "treebanks" / "fr_pud.parquet"
    assert exact_figures(loaded(source, spark=MASTER)) == exact_figures(loaded(source, lang="fr"))


def test_what_a_task_skips_is_worded_for_the_caller(spark, cli, loaded, caplog):
    write("in/a.txt", "red fig")
    write("in/b.odd", "ripe fig")
    archive = shutil.make_archive("texts", "zip", "in")
    loaded(archive, spark=MASTER)
    assert "Skipped 1 (not a kind that stopsql reads; if it is one of the formats of input_format=," in caplog.text
    assert "formats of --as, say which" in cli("load", archive, "--spark", MASTER).err


def test_bad_input_gets_one_line_and_leaves_no_file(spark, corpus):
    with pytest.raises(StopsqlError, match=r"^bad\.txt, line 1: not valid utf-8.*encoding=") as raised:
        corpus.load(write("bad.txt", "في".encode("cp1256")), spark=MASTER)
    assert "with --encoding," in raised.value.message.shell
    with pytest.raises(UsageError, match="dropDuplicates"):
        corpus.load("bad.txt", spark=MASTER, dedupe=True)
    assert not corpus.path.exists()

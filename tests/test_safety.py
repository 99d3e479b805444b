"""Nothing is lost, and nothing is stale."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import polars as pl
import pytest
from helpers import SAMPLES, STOPSQL, frequencies, process, snapshot, texts, write

from stopsql import Corpus, StopsqlError


def test_loads_add_skip_and_replace(cli, corpus, loaded):
    write("d/a.txt", "one two Two")
    write("d/b.txt", "two three")
    cli("load", "d")
    assert "unchanged" in cli("load", "d").err
    assert frequencies(corpus) == {"one": 1, "two": 3, "three": 1}

    before = Path("d/a.txt").stat()
    write("d/a.txt", "six two six")
    os.utime("d/a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))  # same size, same time
    write("d/c.txt", "four")
    assert "Replaced the earlier documents of d/a.txt" in cli("load", "d").err
    assert snapshot(corpus) == snapshot(loaded("d"))

    cli("load", "d/c.txt", "--replace")
    assert frequencies(corpus) == {"four": 1}


def test_two_loads_equal_one(corpus, loaded):
    corpus.load(SAMPLES / "en.csv")
    corpus.load(SAMPLES / "ar.csv")
    assert snapshot(corpus) == snapshot(loaded(SAMPLES / "ar.csv", SAMPLES / "en.csv"))


def test_other_options_read_a_file_again(corpus):
    corpus.load(write("a.txt", "one\ntwo"))
    corpus.load("a.txt", split="line")
    assert texts(corpus) == ["one", "two"]


def test_a_moved_file_is_not_counted_twice_and_a_deleted_one_is_named(cli, corpus):
    write("d/a.txt", "one")
    write("d/b.txt", "two")
    cli("load", "d")
    Path("d/a.txt").rename("d/c.txt")
    Path("d/b.txt").unlink()
    assert "still in the corpus until --replace: d/b.txt" in cli("load", "d").err
    assert sorted(texts(corpus)) == ["one", "two"]


def test_a_dropped_duplicate_returns_when_its_twin_changes(corpus):
    write("d/a.txt", "same")
    write("d/b.txt", "same")
    corpus.load("d", dedupe=True)
    write("d/a.txt", "other")
    corpus.load("d", dedupe=True)
    assert sorted(texts(corpus)) == ["other", "same"]


def test_replace_keeps_the_users_own_tables(corpus):
    corpus.load(["a"])
    with duckdb.connect(corpus.path) as client:
        client.execute("create table mine as select 7 as x")
    corpus.load(["b"], replace=True)
    assert corpus.query("from mine").item() == 7


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    chance, path = random.Random(0), tmp_path_factory.mktemp("large") / "large.txt"
    words = [f"w{number}" for number in range(200_000)]
    path.write_text("".join(" ".join(chance.choices(words, k=100)) + "\n" for _ in range(20_000)) * 8)
    return path


@pytest.mark.parametrize("replace", [[], ["--replace"]])
def test_a_bad_file_changes_nothing(sample, cli, replace):
    corpus = sample("en")
    before = snapshot(corpus)
    assert cli("load", SAMPLES / "ar.csv", write("z.txt", b"\xff"), *replace).code == 1
    assert snapshot(corpus) == before


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_changes_nothing(sample, large, interruption):
    corpus = sample("en")
    before, size = snapshot(corpus), corpus.path.stat().st_size
    load = subprocess.Popen(
        [*STOPSQL, "load", large, "--split", "line", "--replace"], stderr=subprocess.PIPE, text=True
    )
    while corpus.path.stat().st_size == size and load.poll() is None:  # until it has written something
        time.sleep(0.005)
    load.send_signal(interruption)
    assert "Traceback" not in load.communicate()[1]
    assert load.returncode in (130, -signal.SIGKILL)
    assert snapshot(corpus) == before
    assert corpus.load(["more words"])["corpus_documents"].item() == 41


def test_a_full_disk_changes_nothing(sample, large):
    corpus = sample("en")
    before, room = snapshot(corpus), corpus.path.stat().st_size + 10**6
    outcome = process(
        "load", large, "--split", "line", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert (outcome.returncode, len(outcome.stderr.splitlines())) == (1, 1), outcome.stderr
    assert snapshot(corpus) == before


def peak_megabytes(*arguments):
    """In a process of its own: a child inherits its parent's peak."""
    measure = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
    peak = subprocess.check_output([sys.executable, "-c", measure, *STOPSQL, *map(str, arguments)])
    return int(peak) / (10**6 if sys.platform == "darwin" else 10**6 / 1024)


def test_long_documents_stay_within_the_budget(corpus):
    with Path("long.jsonl").open("w") as file:
        file.writelines(f'{{"text": "{"w1 w2 " * 200_000}"}}\n' for _ in range(200))
    assert peak_megabytes("load", "long.jsonl", "--memory", "500MB") < 500
    assert frequencies(corpus) == {"w1": 40_000_000, "w2": 40_000_000}


@pytest.mark.parametrize("read_only", [True, False])
def test_a_lock_names_its_holder(sample, read_only):
    corpus = sample("en")
    with duckdb.connect(corpus.path, read_only=read_only):
        assert (process("rank").returncode == 0) == read_only
        outcome = process("mark", "the", "--keep")
    assert (outcome.returncode, len(outcome.stderr.splitlines())) == (1, 1)
    assert f"PID {os.getpid()}" in outcome.stderr


def test_a_connection_in_the_same_process(sample):
    corpus = sample("en")
    with duckdb.connect(corpus.path, read_only=True):
        assert len(corpus.rank(3)) == 3
        with pytest.raises(StopsqlError, match="open in this process"):
            corpus.load(["x"])
    with duckdb.connect(corpus.path), pytest.raises(StopsqlError, match="open in this process"):
        corpus.rank()


def test_a_file_that_is_not_ours_or_is_newer_is_left_alone(sample, cli):
    with duckdb.connect("other.duckdb") as client:
        client.execute("create table settings as select 1 as x")
    with sqlite3.connect("other.sqlite") as client:
        client.execute("create table t (x)")
    with duckdb.connect(shutil.copy(sample("en").path, "newer.duckdb")) as client:
        client.execute("update settings set value = '2' where name = 'stopsql_format'")
    write("words.csv", "text\na\n")
    for name in ["other.duckdb", "other.sqlite", "words.csv", "newer.duckdb"]:
        before = Path(name).read_bytes()
        for command in [["rank"], ["load", SAMPLES / "en.csv", "--replace"]]:
            cli(*command, "--db", name).fails_with(name, "newer" if "newer" in name else "not a stopsql database")
        assert Path(name).read_bytes() == before


def test_an_empty_file_may_become_a_corpus(corpus):
    corpus.path.touch()
    corpus.load(["a"])
    assert texts(corpus) == ["a"]


def test_reading_creates_no_file(cli):
    cli("rank").fails_with("stopsql load")
    assert os.listdir() == []


@pytest.mark.parametrize("target", ["stopsql.duckdb", "link.csv", "source.csv"])
@pytest.mark.parametrize(
    "command", [["rank"], ["query", "select 1"], ["export"], ["review"], ["report"], ["info"], ["clean", "source.csv"]]
)
def test_no_output_overwrites_the_database_or_a_source(cli, command, target):
    cli("load", write("source.csv", "text\na b\n"))
    os.symlink("stopsql.duckdb", "link.csv")
    before = Path(target).read_bytes()
    assert cli(*command, "-o", target).code == 2
    assert Path(target).read_bytes() == before


def test_output_is_identical_for_any_threads_and_order(data):
    articles = pl.read_parquet(data / "corpora" / "en_bbc.parquet")
    outputs = []
    for threads, order in [("1", articles), ("2", articles.sample(fraction=1, shuffle=True, seed=1))]:
        order.write_parquet(f"{threads}.parquet")
        environment = os.environ | {"STOPSQL_THREADS": threads, "POLARS_MAX_THREADS": threads, "STOPSQL_DB": threads}
        commands = [
            ["load", f"{threads}.parquet", "--memory", "500MB"],
            ["query", "select * exclude (term_id) from term_stats order by term", "--format", "csv"],
            ["rank", "--top", 3000, "--voters", "mean,variance,entropy,grammar,sampling,dispersion", "--format", "csv"],
            ["rank", "--method", "chi2", "--format", "csv"],
            ["review", "--format", "csv"],
        ]
        outputs.append([process(*command, env=environment, check=True).stdout for command in commands])
    assert outputs[0] == outputs[1]
    assert Corpus("1").rank(1)["term"].item() == "the"


def test_millions_of_short_documents_stay_within_the_budget(corpus):
    with Path("lines.txt").open("w") as file:
        file.writelines(f"w{number % 997} w{number % 991} w{number % 983}\n" for number in range(4_000_000))
    assert peak_megabytes("load", "lines.txt", "--split", "line", "--memory", "500MB") < 500
    assert corpus.query("select documents from corpus_size").item() == 4_000_000

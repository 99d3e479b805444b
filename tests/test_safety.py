"""Nothing is lost."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import polars as pl
import pytest
from helpers import SAMPLES, STOPSQL, frequencies, peak_megabytes, process, snapshot, texts, write

from stopsql import Corpus, StopsqlError
from stopsql.resources import DATA, PACKAGE, SQL
from stopsql.store import steps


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
    cli("load", SAMPLES / "ar.csv", write("z.txt", b"\xff"), *replace).fails_with("z.txt", "not valid utf-8")
    assert snapshot(corpus) == before


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_an_interruption_changes_nothing(sample, large, interruption):
    corpus = sample("en")
    before, size = snapshot(corpus), corpus.path.stat().st_size
    load = subprocess.Popen(
        [*STOPSQL, "load", large, "--split", "line", "--replace"], stderr=subprocess.PIPE, text=True
    )
    while corpus.path.stat().st_size == size and load.poll() is None:  # until it has written something
        time.sleep(0.005)
    load.send_signal(interruption)
    assert load.communicate()[1] == ("Interrupted. Nothing was changed.\n" if interruption == signal.SIGINT else "")
    assert load.returncode in (130, -signal.SIGKILL)
    assert snapshot(corpus) == before
    assert corpus.load(["more words"])["corpus_documents"].item() == 41


def test_an_interruption_inside_duckdbs_call_to_python_is_still_one(sample, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    corpus = sample("en")
    monkeypatch.setattr("stopsql.store.database._ArrowStream.__arrow_c_stream__", interrupted)
    with pytest.raises(KeyboardInterrupt):
        corpus.load(["more words"])


DURING_THE_COMMIT = """
import signal, stopsql.cli
from stopsql.store import Database

def execute(db, sql, **arguments):
    if sql == "commit":
        signal.raise_signal(signal.SIGINT)
    db.rows(sql, **arguments)

Database.execute = execute
stopsql.cli.main()
"""


def test_an_interruption_during_the_commit_says_that_the_change_is_stored(sample):
    corpus = sample("en")
    ended = subprocess.run(
        [STOPSQL[0], "-c", DURING_THE_COMMIT, "mark", "fig", "--stop"], capture_output=True, text=True
    )
    assert (ended.returncode, ended.stderr) == (130, "Interrupted. The change had been stored already.\n")
    assert "fig" in corpus.stop_words()


def test_a_refusal_leaves_the_callers_lock_alone(sample):
    corpus = sample("en")
    other_writer = [STOPSQL[0], "-c", f"import duckdb; duckdb.connect({str(corpus.path)!r})"]
    with duckdb.connect(corpus.path):
        for call in [corpus.rank, lambda: corpus.mark("a", "keep"), lambda: corpus.export(corpus.path.name)]:
            with pytest.raises(StopsqlError, match=r"open in this process|is a database"):
                call()
        assert "lock is held" in subprocess.run(other_writer, capture_output=True, text=True).stderr


def test_threads_take_turns(sample):
    corpus, words = sample("en"), ["fig", "pear", "plum", "lime"]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda word: (corpus.mark(word, "stop"), corpus.rank(3)), words))
    assert set(words) <= set(corpus.stop_words())


WRAPPING_LIBRARY = """
import signal, sys, stopsql.cli, stopsql.corpus

def load(*_, **__):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise eval(sys.argv[2])("the file is broken") from None

stopsql.Corpus.load = load
stopsql.cli.main()
"""


@pytest.mark.parametrize("error", ["stopsql.StopsqlError", "OSError", "ValueError"])
def test_no_file_is_blamed_for_an_interruption(error):
    ended = subprocess.run([STOPSQL[0], "-c", WRAPPING_LIBRARY, "load", error], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "")


@pytest.mark.slow
def test_a_full_disk_changes_nothing(sample, large):
    corpus = sample("en")
    before, room = snapshot(corpus), corpus.path.stat().st_size + 10**6
    outcome = process(
        "load", large, "--split", "line", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert (outcome.returncode, len(outcome.stderr.splitlines())) == (1, 1), outcome.stderr
    assert "too large" in outcome.stderr
    assert snapshot(corpus) == before


@pytest.mark.slow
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
        client.execute("update settings set value = '99' where name = 'stopsql_format'")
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


WRITERS = [["rank"], ["query", "select 1"], ["export"], ["review"], ["report"], ["info"], ["clean", "source.csv"]]


@pytest.mark.parametrize("command", WRITERS)
def test_no_output_overwrites_the_database_or_a_source(cli, command):
    suffix = "html" if command == ["report"] else "csv"  # a name that the command would write
    source = write(f"source.{suffix}", "text\na b\n")
    cli("load", source, "--lang", "en")
    os.symlink("stopsql.duckdb", f"link.{suffix}")
    os.link(source, f"hard.{suffix}")
    assert cli(*command, "-o", f"free.{suffix}").code == 0
    for target, cause in {f"link.{suffix}": "a database", source: "a source", f"hard.{suffix}": "a source"}.items():
        before = Path(target).read_bytes()
        cli(*command, "-o", target).fails_with(f"{target} is {cause}", code=2)
        assert Path(target).read_bytes() == before


@pytest.mark.parametrize("sheet", ["sheet.csv", "sheet.xlsx"])
def test_no_output_overwrites_a_readers_work(sample, cli, sheet):
    answered = sample("en").review().with_columns(decision=pl.lit("keep"))
    answered.write_csv(sheet) if sheet.endswith("csv") else answered.write_excel(sheet)
    for command in [["export"], ["rank"], ["query", "select 1"], ["review"]]:
        cli(*command, "-o", sheet).fails_with("not applied", code=2)
    cli("review", "--apply", sheet)
    assert cli("export", "-o", sheet).code == 0


def test_saved_decisions_may_be_saved_again(sample, cli):
    corpus = sample("en")
    for decision in ["keep", "stop"]:
        corpus.mark("the", decision)
        cli("query", "select term, decision, reason from decisions", "-o", "decisions.csv")
        assert pl.read_csv("decisions.csv")["decision"].item() == decision


COPY = "copy (select 1) to 'a.csv'"
IN_A_CTE = f"with written as ({COPY}) select 1"


@pytest.mark.parametrize(
    "sql",
    [
        *[COPY, IN_A_CTE, f"explain analyze {COPY}", f"prepare p as {COPY}; execute p", f"select 1; {COPY}; select 2"],
        f"create temp table t as {IN_A_CTE}",
        f"from json_execute_serialized_sql(json_serialize_sql($${IN_A_CTE}$$))",
        f"explain select 1; set disabled_filesystems = ''; {COPY}",
        "set enable_profiling = 'json'; set profiling_output = 'a.csv'; select 1",
        "set log_query_path = 'a.csv'; select 1",
        "from enable_logging(storage = 'file', storage_path = 'a.csv')",
        "copy (select 1) to 'stopsql.duckdb'",
        "export database '.'",
        "attach 'new.duckdb'",
        "pragma import_database('.')",
        "delete from documents",
    ],
)
def test_query_writes_no_file(sample, cli, sql):
    sample("en")
    for name, content in {"a.csv": "text\nmine\n", "schema.sql": COPY, "load.sql": ""}.items():
        write(name, content)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    cli("query", sql).fails_with("read-only")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("sql", "found"),
    [
        ("from 'a.csv'", "mine"),
        ("set timezone = 'UTC'; create temp table t as from read_csv('a.csv'); from t", "mine"),
        (
            "set variable v = 1; create temp macro m(x) as upper(x); select m(text) from 'a.csv'",
            "MINE",
        ),
        ("pivot documents on label using count(*) group by source_id", "economy"),
        ("explain analyze select count(*) from tokens", "passages"),
        ("pragma table_info('documents')", "doc_id"),
        ("describe tokens", "position"),
        ("select term from ranking limit 0", "term"),
    ],
)
def test_query_still_reads(sample, cli, sql, found):
    sample("en")
    write("a.csv", "text\nmine\n")
    assert found in cli("query", sql, "--format", "csv").out


@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
@pytest.mark.slow
def test_a_large_result_is_streamed(real, name):
    corpus = real("ar_sanad_khaleej")
    assert peak_megabytes("query", "from tokens", "--db", corpus.path, "-o", name) < 1000
    written = (pl.scan_csv if name.endswith("csv") else pl.scan_parquet)(name).select(pl.len()).collect().item()
    assert written == corpus.query("select tokens from corpus_size").item()
    os.remove(name)


def test_a_result_that_fails_halfway_leaves_no_file(sample, cli):
    sample("en")
    sql = "select if(range < 900_000, range, error('late')) from range(1_000_000)"
    for name in ["rows.csv", "rows.parquet"]:
        cli("query", sql, "-o", name).fails_with("late")
    assert os.listdir() == ["stopsql.duckdb"]


@pytest.mark.parametrize("command", [["rank", "-o", "x.xlsx"], ["rank", "-o", "x.parquet"], ["mark", "the", "--keep"]])
def test_a_full_disk_gets_one_line_and_no_false_success(sample, command):
    corpus = sample("en")
    outcome = process(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (outcome.returncode, outcome.stdout, len(outcome.stderr.splitlines())) == (1, "", 1), outcome.stderr
    assert "too large" in outcome.stderr
    assert not list(Path().glob("*x.*"))
    assert corpus.query("from decisions").is_empty()


def test_a_terminated_load_removes_its_copy_of_the_input():
    os.mkdir("temporary")
    load = subprocess.Popen([*STOPSQL, "load", "-"], stdin=subprocess.PIPE, env=os.environ | {"TMPDIR": "temporary"})
    while not any(Path("temporary").glob("*/input")) and load.poll() is None:
        time.sleep(0.01)
    load.terminate()
    assert load.wait() == 130
    assert os.listdir("temporary") == []


@pytest.mark.slow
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


@pytest.mark.slow
def test_millions_of_short_documents_stay_within_the_budget(corpus):
    with Path("lines.txt").open("w") as file:
        file.writelines(f"w{number % 997} w{number % 991} w{number % 983}\n" for number in range(4_000_000))
    assert peak_megabytes("load", "lines.txt", "--split", "line", "--memory", "500MB") < 500
    assert corpus.query("select documents from corpus_size").item() == 4_000_000


def test_a_run_writes_nothing_into_the_package():
    for folder, copy in [(PACKAGE, "stopsql"), (SQL, "stopsql/sql"), (DATA, "stopsql/data")]:
        shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    Path("stopsql/__pycache__").mkdir()  # as pip leaves it
    Path("temporary").mkdir()
    before = set(Path("stopsql").rglob("*"))
    variables = os.environ | {"TMPDIR": "temporary", "PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": os.getcwd()}
    assert process("load", write("a.txt", "red fig"), env=variables).returncode == 0
    assert set(Path("stopsql").rglob("*")) == before
    assert list(Path("temporary").glob("*/*.cache"))


@pytest.mark.parametrize("fault", ["someone else's", "a file", "cannot be made", "gone"])
def test_a_useless_cache_folder_fails_no_command(corpus, monkeypatch, tmp_path, fault):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent" if fault == "cannot be made" else tmp_path))
    folder = Path(f"_jinja2-cache-{os.getuid()}")
    if fault == "someone else's":
        monkeypatch.setattr("os.getuid", lambda: os.geteuid() + 1)
    elif fault == "a file":
        folder.touch()
    environment = steps.environment.__wrapped__()
    monkeypatch.setattr(steps, "environment", lambda: environment)
    if fault == "gone":
        folder.rmdir()
    corpus.load(["red fig"])
    assert frequencies(corpus) == {"red": 1, "fig": 1}
    assert not list(Path().glob("*/*.cache"))

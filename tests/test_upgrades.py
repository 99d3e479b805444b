"""Files that an earlier release wrote, and files that other code derived."""

import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, SAMPLES, frequencies, in_client, snapshot, write

from stopsql import Corpus
from stopsql.store.facts import FORMAT_VERSION

QUESTIONS = [
    ["rank", "--top", "40"],
    ["export", "--to", "csv"],
    ["why", "the"],
    ["review"],
    ["query", "from stop_list"],
    ["query", "from my_top order by all"],
]


def released(name):
    """Written by commit 32ce99d, from the samples."""
    content = gzip.decompress((ROOT / "tests" / "format-1" / f"{name}.duckdb.gz").read_bytes())
    return Corpus(write(f"{name}.duckdb", content))


def catalog(corpus):
    return in_client(
        corpus,
        "select table_name, column_name, data_type, comment from duckdb_columns() where not internal order by all",
    )


def fresh_twin(run):
    """Made as the released English file was."""
    run("load", shutil.copy(SAMPLES / "en.csv", "en.csv"), "--lang", "en")
    run("mark", "be", "zebra", "--stop", "--reason", "by review")
    run("mark", "they", "--keep")
    view = "create view my_top as select term, frequency from term_stats where frequency >= 20"
    in_client(Corpus(), view, read_only=False)
    return Corpus()


def test_an_old_files_documents_get_a_language_and_keep_the_users_own():
    old = released("en")
    in_client(old, "alter table documents add column language varchar default 'mine'", read_only=False)
    question = "select distinct language, own_language from documents"
    assert old.query(question).rows() == [("en", "mine")]
    assert old.stop_words(where="language = 'en'") == old.stop_words()
    old.mark("fig", "stop")
    assert in_client(old, question) == [("en", "mine")]


def test_reading_an_old_file_gives_todays_answers_and_changes_nothing(cli):
    old, fresh = released("en"), fresh_twin(cli)
    before = old.path.read_bytes()
    for question in QUESTIONS:
        assert cli(*question, "--db", old.path).out == cli(*question).out != ""
    assert snapshot(old) == snapshot(fresh)
    for command in [["info"], ["report"], ["evaluate"], ["clean", "en.csv"], ["compare", fresh.path]]:
        assert cli(*command, "--db", old.path).code == 0
    assert "Another version" in cli("rank", "--show-sql", "--db", old.path).err
    assert old.path.read_bytes() == before


def test_writing_to_an_old_file_upgrades_it_whole(cli):
    old, fresh = released("en"), fresh_twin(cli)
    own = [in_client(old, f"from {name} order by all") for name in ["my_notes", "my_top", "decisions"]]
    assert cli("load", "en.csv", "--db", old.path).code == 0

    assert in_client(old, "select value from settings where name = 'stopsql_format'") == [(str(FORMAT_VERSION),)]
    assert [in_client(old, f"from {name} order by all") for name in ["my_notes", "my_top", "decisions"]] == own
    assert [row for row in catalog(old) if row[0] != "my_notes"] == catalog(fresh)
    assert in_client(old, "from stop_list") == in_client(fresh, "from stop_list")
    for corpus in (old, fresh):
        corpus.load(["The zebra was there."])
    assert snapshot(old) == snapshot(fresh)


def test_a_failed_load_leaves_an_old_file_in_its_format(cli):
    old = released("en")
    before = catalog(old)
    cli("load", write("bad.txt", b"\xff"), "--db", old.path).fails_with("not valid utf-8")
    assert catalog(old) == before


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_an_old_spark_file(cli, loaded, is_upgraded):
    old, local = released("pa_spark"), loaded(SAMPLES / "pa.csv", lang="pa")
    if is_upgraded:
        for corpus in (old, local):
            corpus.mark("ਦੇ", "keep")
    assert frequencies(old) == frequencies(local)
    assert old.stop_words() == local.stop_words()
    assert old.rank(50, "chi2").equals(local.rank(50, "chi2"))
    assert old.query("select count(*) from sample_tokens").item() == sum(frequencies(local).values())
    for command in [["info"], ["why", "ਦੇ"], ["review"], ["report"]]:
        assert cli(*command, "--db", old.path).code == 0
    cli("rank", "--method", "dispersion", "--db", old.path).fails_with("needs every document")
    old.load(SAMPLES / "pa.csv", lang="pa", replace=True)
    assert catalog(old) == catalog(local)


def test_sources_cut_by_earlier_rules_are_named_and_cut_again(cli):
    old = released("en")
    assert "loaded again: en.csv" in cli("info", "--db", old.path).out
    outcome = cli("load", shutil.copy(SAMPLES / "en.csv", "en.csv"), "--db", old.path)
    assert "Replaced the earlier documents of en.csv" in outcome.err
    assert "loaded again" not in cli("info", "--db", old.path).out


@pytest.mark.parametrize(
    "edits",
    [
        {"data/screen/weights.csv": ("\n2,0.", "\n2,1.")},
        {"sql/statistics/term_stats.sql": ("    frequency,", "    2 * frequency as frequency,")},
        {"stopsql/ranking/methods.py": ('"alajmi": "mean,variance,entropy"', '"alajmi": "mean,entropy"')},
    ],
    ids=["weight", "view", "voters"],
)
def test_changed_code_gives_an_old_file_the_answers_of_a_fresh_one(cli, edits):
    run = changed_copy(edits)
    fresh_twin(cli).path.rename("recent.duckdb")
    before = [cli(*question, "--db", "recent.duckdb").out for question in QUESTIONS]
    fresh_twin(lambda *command: run([command]))
    expected = run(QUESTIONS)
    assert expected != "".join(before)
    for path in [released("en").path, "recent.duckdb"]:
        assert run([[*question, "--db", path] for question in QUESTIONS]) == expected
        run([["load", "en.csv", "--db", path]])
        assert in_client(Corpus(path), "from ranking") == in_client(Corpus(), "from ranking")


def test_a_renamed_feature_keeps_its_weights_and_its_meaning(cli):
    files = ["data/screen/weights.csv", "data/screen/features.toml", "sql/screen/shape_features.sql"]
    run = changed_copy(dict.fromkeys(files, ("surprise", "a_surprise")))
    fresh_twin(cli)
    assert run(QUESTIONS) == "".join(cli(*question).out for question in QUESTIONS)


def test_a_failure_names_its_step(sample):
    sample("en")
    run = changed_copy({"sql/screen/pairs.sql": ("count_if(is_rare)", "count_if(is_raer)")})
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run([["rank"]])
    assert failure.value.stderr.startswith("Error: stopsql.duckdb, in sql/screen/pairs.sql: Binder Error")


def changed_copy(edits):
    """Gives a function that runs commands on a copy of the code, with these replacements made."""
    for folder in ["stopsql", "sql", "data"]:
        shutil.copytree(ROOT / folder, Path("copy", folder))
    for name, (old, new) in edits.items():
        text = Path("copy", name).read_text()
        assert old in text
        write(Path("copy", name), text.replace(old, new))

    def run(commands):
        script = f"from stopsql.cli import run; exit(any(map(run, {[list(map(str, one)) for one in commands]})))"
        environment = os.environ | {"PYTHONPATH": "copy"}
        return subprocess.run(
            [sys.executable, "-c", script], env=environment, check=True, capture_output=True, encoding="utf-8"
        ).stdout

    return run

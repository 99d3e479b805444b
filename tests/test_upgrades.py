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
from stopsql.store import Database
from stopsql.store.derived import fingerprint
from stopsql.store.facts import FORMAT_VERSION

QUESTIONS = [
    ["rank", "--top", "40"],
    ["export", "--to", "csv"],
    ["why", "the"],
    ["review"],
    ["query", "from stop_list"],
    ["query", "from my_top order by all"],
]


def released(name, version=1):
    """Written from the samples, by commit 32ce99d for format 1 and by 398e56b for format 2."""
    content = gzip.decompress((ROOT / "tests" / f"format-{version}" / f"{name}.duckdb.gz").read_bytes())
    return Corpus(write(f"{name}.duckdb", content))


def catalog(corpus):
    return in_client(
        corpus,
        "select table_name, column_name, data_type, comment from duckdb_columns() where not internal order by all",
    )


def fresh_twin(run, then=lambda: None):
    """Made as the released English file was."""
    run("load", shutil.copy(SAMPLES / "en.csv", "en.csv"), "--lang", "en")
    run("mark", "be", "zebra", "--stop", "--reason", "by review")
    run("mark", "they", "--keep")
    then()
    view = "create view my_top as select term, frequency from term_stats where frequency >= 20"
    in_client(Corpus(), view, read_only=False)
    return Corpus()


@pytest.mark.slow
def test_an_old_files_documents_get_a_language_and_keep_the_users_own():
    old = released("en")
    in_client(old, "alter table documents add column language varchar default 'mine'", read_only=False)
    question = "select distinct language, own_language from documents"
    assert old.query(question).rows() == [("en", "mine")]
    assert old.stop_words(where="language = 'en'") == old.stop_words()
    old.mark("fig", "stop")
    assert in_client(old, question) == [("en", "mine")]


@pytest.mark.slow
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


@pytest.mark.slow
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


USERS_OWN = [
    "select doc_id, name, label, length, year, note from documents order by all",
    "from my_codes order by all",
    "from my_top order by all",
    "from stopsql_reviewed order by all",
    "from decisions order by all",
    "select doc_id, name from stopsql_dropped order by all",
    "select index_name, sql from duckdb_indexes()",
    "select function_name, macro_definition from duckdb_functions() where function_name = 'keyness' "
    "and function_type = 'macro'",
]


@pytest.mark.slow
def test_a_file_of_format_2_opens_whole_and_upgrades_whole(cli):
    old = released("mixed", 2)
    own, content = [in_client(old, sql) for sql in USERS_OWN], old.path.read_bytes()
    answers = [cli(*question, "--db", old.path).out for question in QUESTIONS]
    assert all(own + answers)
    assert old.path.read_bytes() == content
    old.mark("they", "keep")
    assert in_client(old, "select value from settings where name = 'stopsql_format'") == [(str(FORMAT_VERSION),)]
    assert [in_client(old, sql) for sql in USERS_OWN] == own
    assert [cli(*question, "--db", old.path).out for question in QUESTIONS] == answers
    old.load([{"id": "new", "text": "okapis"}], update=True)
    assert in_client(old, USERS_OWN[0]) == [*own[0], (83, "new", None, 1, None, None)]


@pytest.mark.slow
def test_a_document_of_format_1_keeps_its_identity_and_the_users_indexes_stay():
    old = released("en")
    mine = "alter table documents add column note varchar; update documents set note = 'on ' || name; "
    in_client(old, mine + "create index a on sources (path); create index b on documents (note)", read_only=False)
    questions = ["select doc_id, name, note from documents order by all", "select sql from duckdb_indexes() order by 1"]
    before = [in_client(old, sql) for sql in questions]
    assert old.load(shutil.copy(SAMPLES / "en.csv", "en.csv"))["documents"].item() == 40
    assert [in_client(old, sql) for sql in questions] == before


@pytest.mark.parametrize(("name", "version"), [("en", 1), ("mixed", 2)])
@pytest.mark.slow
def test_a_migration_that_is_killed_at_any_step_leaves_the_old_file_or_the_new(monkeypatch, name, version):
    """What is on disk after a statement is what `kill -9` would leave there."""
    old, states, run = released(name, version), set(), Database.rows
    files = [old.path, old.path.with_name(old.path.name + ".wal")]

    def run_and_look(db, sql, **arguments):
        rows = run(db, sql, **arguments)
        states.add(tuple(file.read_bytes() if file.exists() else b"" for file in files))
        return rows

    def seen(corpus):
        return [
            catalog(corpus),
            *(in_client(corpus, f"from {table} order by all") for table in ["settings", "decisions"]),
        ]

    before = seen(old)
    with monkeypatch.context() as patched:
        patched.setattr(Database, "rows", run_and_look)
        old.mark("fig", "stop")
    found = []
    for number, (content, log) in enumerate(states):
        if log:
            write(f"{number}.duckdb.wal", log)
        found.append(seen(Corpus(write(f"{number}.duckdb", content))))
    assert before in found
    assert seen(old) in found
    assert all(state in (before, seen(old)) for state in found)


def test_a_failed_load_leaves_an_old_file_in_its_format(cli):
    old = released("en")
    before = catalog(old)
    cli("load", write("bad.txt", b"\xff"), "--db", old.path).fails_with("not valid utf-8")
    assert catalog(old) == before


@pytest.mark.parametrize(("version", "is_upgraded"), [(1, False), (1, True), (2, True)])
@pytest.mark.slow
def test_an_old_spark_file(cli, loaded, version, is_upgraded):
    old, local = released("pa_spark", version), loaded(SAMPLES / "pa.csv", lang="pa")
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


def test_a_source_that_an_earlier_release_cut_is_read_again_once(cli):
    old = released("en")
    load = ["load", shutil.copy(SAMPLES / "en.csv", "en.csv"), "--db", old.path]
    assert "Replaced the earlier documents of en.csv" in cli(*load).err
    assert "Skipped 1 unchanged" in cli(*load).err


EDITS = {
    "data/screen/weights.csv": ("\n2,0.", "\n2,1."),
    "sql/statistics/term_stats.sql": ("    frequency,", "    2 * frequency as frequency,"),
    "stopsql/ranking/methods.py": ('"alajmi": "mean,variance,entropy"', '"alajmi": "mean,entropy"'),
}


@pytest.mark.slow
def test_changed_code_gives_an_old_file_the_answers_of_a_fresh_one(cli):
    run = changed_copy(EDITS)
    fresh_twin(cli).path.rename("recent.duckdb")
    before = [cli(*question, "--db", "recent.duckdb").out for question in QUESTIONS]
    commands = []
    fresh_twin(lambda *command: commands.append(command), then=lambda: run(commands))
    expected = run(QUESTIONS)
    assert expected != "".join(before)
    for path in [released("en").path, "recent.duckdb"]:
        assert run([[*command, "--db", path] for command in [*QUESTIONS, ["load", "en.csv"]]]) == expected
        assert in_client(Corpus(path), "from ranking") == in_client(Corpus(), "from ranking")


@pytest.mark.parametrize(
    ("name", "edit", "is_stale"),
    [*((name, edit, True) for name, edit in EDITS.items()), ("stopsql/notes.py", ("Remarks", "Notes"), False)],
    ids=["weight", "view", "voters", "comment"],
)
def test_a_file_is_stale_when_anything_that_it_follows_from_changes(name, edit, is_stale):
    changed_copy({name: edit})
    script = "from stopsql.store.derived import fingerprint; print(fingerprint())"
    assert (in_copy(script).strip() != fingerprint()) == is_stale


@pytest.mark.slow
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
        return in_copy(script)

    return run


def in_copy(script):
    environment = os.environ | {"PYTHONPATH": "copy"}
    return subprocess.run(
        [sys.executable, "-c", script], env=environment, check=True, capture_output=True, encoding="utf-8"
    ).stdout

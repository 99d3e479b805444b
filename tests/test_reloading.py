"""Loading again: nothing is counted twice, left stale or lost."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from helpers import SAMPLES, documents, frequencies, snapshot, texts, write
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from stopsql import Corpus

pytestmark = pytest.mark.usefixtures("no_screen")


@pytest.mark.slow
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
    assert "still in the corpus until --prune: d/b.txt" in cli("load", "d").err
    assert sorted(texts(corpus)) == ["one", "two"]


def test_a_dropped_duplicate_returns_when_its_twin_changes(corpus):
    write("d/a.txt", "same")
    write("d/b.txt", "same")
    corpus.load("d", dedupe=True)
    write("d/a.txt", "other")
    corpus.load("d", dedupe=True)
    assert sorted(texts(corpus)) == ["other", "same"]


def test_a_dropped_duplicate_returns_though_its_file_is_not_named(corpus):
    write("a.csv", "text,label\nshared row,x\nonly a,x\n")
    write("b.csv", "text,label\nshared row,y\n")
    corpus.load("a.csv", "b.csv", dedupe=True)
    write("a.csv", "text,label\nonly a,x\n")
    for named in [["a.csv"], ["a.csv", "b.csv"]]:
        corpus.load(*named, dedupe=True)
        assert sorted(documents(corpus)) == [("a.csv:2", "x", "only a"), ("b.csv:2", "y", "shared row")]
        assert frequencies(corpus) == {"shared": 1, "row": 1, "only": 1, "a": 1}


def test_a_duplicate_from_python_outlives_the_file_that_held_its_twin(corpus):
    corpus.load(write("a.txt", "same"))
    assert corpus.load(["same"], dedupe=True)["dropped_duplicates"].item() == 1
    corpus.load(write("a.txt", "other"))
    assert sorted(texts(corpus)) == ["other", "same"]


def test_token_lists_are_deduplicated_too(corpus):
    corpus.load([["a", "b"], ["a", "b"], [], []], dedupe=True)
    assert texts(corpus) == ["a b", "", ""]


def test_a_column_named_file_is_an_option_like_any_other(corpus):
    corpus.load(write("x.csv", "text,file\na,one\n"))
    corpus.load("x.csv", label_column="file")
    assert documents(corpus) == [("x.csv:2", "one", "a")]


@pytest.mark.parametrize("again", ["d/*.txt", "renamed"])
def test_a_deleted_file_is_named_however_the_rest_are_found(cli, corpus, again):
    write("d/a.txt", "one")
    write("d/b.txt", "two")
    cli("load", "d/*.txt")
    os.remove("d/b.txt")
    if again == "renamed":
        os.rename("d", again)
    assert "until --prune: d/b.txt." in cli("load", again).err
    assert sorted(texts(corpus)) == ["one", "two"]


def test_a_moved_database_names_the_likely_twin(cli):
    cli("load", write("x.csv", "text\none\n"))
    os.renames("stopsql.duckdb", "elsewhere/stopsql.duckdb")
    outcome = cli("load", write("x.csv", "text\none\ntwo\n"), "--db", "elsewhere/stopsql.duckdb")
    assert "Probably counted twice" in outcome.err
    assert "x.csv (as x.csv)" in outcome.err


@pytest.mark.parametrize("replace", [[], ["--replace"]])
@pytest.mark.screened
@pytest.mark.slow
def test_our_own_files_are_not_loaded(cli, corpus, replace):
    shutil.copy(SAMPLES / "en.csv", "en.csv")
    write("glossary.txt", "the\nzebra\nokapi\n")
    cli("load", ".")
    before = snapshot(corpus)
    ours = {"report.html": ["report"], "sheet.csv": ["review"], "ranks.json": ["rank"], "ranks.csv": ["rank"]}
    ours |= {"stop.txt": ["export"], "stop.csv": ["export"]}
    ours |= {f"{to}.json": ["export", "--to", to] for to in ["spacy", "sklearn", "meilisearch", "opensearch"]}
    for name, command in ours.items():
        assert cli(*command, "-o", name).code == 0
    assert f"Skipped {len(ours)} (written by stopsql)" in cli("load", ".", *replace).err
    assert snapshot(corpus) == before
    assert corpus.load("stop.txt")["documents"].item() == 1


NAMES = st.sampled_from(["a.csv", "b.csv", "c.csv", "d.csv"])
ROWS = st.lists(st.sampled_from(["red fox", "red red hen", "Fox", "owl", "12"]), max_size=3).map(lambda r: [*r, "hen"])


class Reloading(RuleBasedStateMachine):
    """The model is what each file held when it was last loaded, in the order of the sources."""

    @initialize(files=st.dictionaries(NAMES, ROWS, min_size=2))
    def start(self, files):
        os.chdir(tempfile.mkdtemp(dir=self.home))
        self.loaded = {}  # name: (content, dedupe)
        for name, rows in files.items():
            self.edit(name, rows)
        self.load(list(files), dedupe=True)

    @rule(name=NAMES, rows=ROWS)
    def edit(self, name, rows):
        write(name, "text,label\n" + "".join(f"{row},{name}{len(rows)}\n" for row in rows))

    @rule(name=NAMES, to=NAMES)
    def move(self, name, to):
        if Path(name).exists():
            os.replace(name, to)

    @rule(name=NAMES)
    def delete(self, name):
        Path(name).unlink(missing_ok=True)

    @rule(name=NAMES, rows=ROWS, dedupe=st.booleans())
    def edit_and_load(self, name, rows, dedupe):
        self.edit(name, rows)
        self.load([name], dedupe)

    @precondition(lambda self: any(Path().glob("*.csv")))
    @rule(names=st.permutations(["a.csv", "b.csv", "c.csv", "d.csv"]), most=st.integers(1, 4), dedupe=st.booleans())
    def load_some(self, names, most, dedupe):
        self.load([name for name in names if Path(name).exists()][:most], dedupe)

    def load(self, names, dedupe):
        self.notes.clear()
        Corpus().load(*names, dedupe=dedupe)
        self.loaded |= {name: (Path(name).read_text(), dedupe) for name in names}
        sources = Corpus().query("select path from sources order by place")["path"].to_list()
        assert [name for name in sources if name in names] == names
        # A source may leave only by turning up under another name.
        for name in self.loaded.keys() - sources:
            assert not Path(name).exists()
            assert self.loaded.pop(name)[0] in [self.loaded[moved][0] for moved in names]
        gone = sorted(name for name in sources if not Path(name).exists())
        assert (f"until prune=True: {', '.join(gone)}." in self.notes.text) == bool(gone)

        expected, seen = [], set()
        for name in sources:
            content, is_deduped = self.loaded[name]
            for number, line in enumerate(content.splitlines()[1:], 2):
                text, label = line.split(",")
                if not (is_deduped and text in seen):
                    expected.append({"id": f"{name}:{number}", "text": text, "label": label})
                seen.add(text)
        Corpus("fresh.duckdb").load(expected, replace=True)
        assert snapshot(Corpus()) == snapshot(Corpus("fresh.duckdb"))


@pytest.mark.slow
def test_any_history_equals_a_fresh_load(tmp_path, caplog):
    Reloading.home, Reloading.notes = tmp_path, caplog
    run_state_machine_as_test(Reloading, settings=settings(max_examples=6, stateful_step_count=7))

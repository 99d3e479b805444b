"""A corpus that changes from day to day: updates, prunes, other languages, and each document's identity."""

import io
import os
import random
import shutil

import polars as pl
import pytest
from helpers import SAMPLES, check, documents, frequencies, in_client, snapshot, texts, write

from stopsql import StopsqlError, UsageError

only_counts = pytest.mark.usefixtures("no_screen")


def table(name, rows):
    return write(name, "id,text\n" + "".join(f"{id},{text}\n" for id, text in rows.items()))


def annotate(corpus):
    sql = "alter table documents add column note varchar; update documents set note = 'on ' || name; "
    in_client(corpus, sql + "create index mine on documents (note)", read_only=False)


def identities(corpus):
    return corpus.query("select doc_id, name, note from documents order by doc_id").rows()


@pytest.fixture
def piped(cli, monkeypatch):
    def load(text, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return cli("load", "-", "--as", "csv", *options)

    return load


@only_counts
def test_a_row_keeps_its_identity_by_its_id(corpus):
    corpus.load(table("d/a.csv", {"x": "one", "y": "two", "z": "three"}))
    annotate(corpus)
    table("d/a.csv", {"new": "four", "y": "edited"})
    table("d/b.csv", {"z": "moved"})
    corpus.load("d")
    assert identities(corpus) == [(2, "y", "on y"), (3, "z", "on z"), (4, "new", None)]
    assert texts(corpus) == ["edited", "moved", "four"]


@only_counts
def test_a_document_without_an_id_keeps_its_identity_by_its_place(corpus):
    write("d/a.txt", "one\ntwo")
    write("d/b.txt", "three")
    corpus.load("d", split="line")
    annotate(corpus)
    write("d/a.txt", "one\nedited\nfour")
    os.rename("d/b.txt", "d/c.txt")
    corpus.load("d", split="line")
    assert identities(corpus) == [
        *[(1, "a.txt:1", "on a.txt:1"), (2, "a.txt:2", "on a.txt:2"), (3, "c.txt:1", "on b.txt:1")],
        (4, "a.txt:3", None),
    ]


@only_counts
@pytest.mark.slow
def test_a_dropped_duplicate_comes_back_with_the_users_values(corpus):
    corpus.load(table("a.csv", {"x": "one"}), table("b.csv", {"y": "same"}), dedupe=True)
    annotate(corpus)
    corpus.load(table("a.csv", {"x": "same"}), dedupe=True)
    assert identities(corpus) == [(1, "x", "on x")]
    corpus.load(table("a.csv", {"x": "other"}), dedupe=True)
    assert identities(corpus) == [(1, "x", "on x"), (2, "y", "on y")]


@only_counts
@pytest.mark.slow
def test_a_table_that_is_piped_in_again_needs_update(piped, corpus):
    first, second = "id,text\n1,one\n2,two\n3,three\n", "id,text\n1,one\n2,edited\n3,three\n"
    piped(first)
    piped(second).fails_with("has 2 documents of this table already", "--update")
    assert "Updated 3 documents, of which 1 had another text." in piped(second, "--update").err
    assert texts(corpus) == ["one", "edited", "three"]
    piped("id,text\n2,again\n", "--update")
    piped(second, "--update")
    assert texts(corpus) == ["one", "edited", "three"]
    assert corpus.query("select count(*) from sources").item() == 1


@only_counts
def test_unrelated_tables_may_share_ids_but_update_then_refuses_them(cli, corpus):
    cli("load", table("a.csv", {1: "one", 2: "two"}))
    assert "already had 1 id of this load" in (note := cli("load", table("b.csv", {2: "fig", 3: "pear"})).err)
    assert "--update would have replaced" in note
    cli("load", table("c.csv", {2: "which"}), "--update").fails_with("the id '2' names more than one document")
    cli("load", write("d.csv", "id,text\n7,a\n7,b\n"), "--update").fails_with("the id '7' names more than one")
    assert texts(corpus) == ["one", "two", "fig", "pear"]


@only_counts
def test_update_replaces_every_part_and_no_document_without_an_id(corpus):
    corpus.load([{"id": "a", "text": "one\ntwo"}, {"id": "b", "text": "three"}], ["no id"], split="line")
    assert corpus.load([{"id": "a", "text": "four"}], ["nor here"], split="line", update=True)["updated"].item() == 1
    assert texts(corpus) == ["four", "three", "no id", "nor here"]


@only_counts
def test_prune_drops_what_is_gone_and_its_id_is_never_used_again(cli, corpus):
    for name in "abc":
        write(f"d/{name}.txt", f"word {name}")
    cli("load", "d")
    os.remove("d/c.txt")
    assert "Pruned 1 document." in cli("load", "--prune").err
    write("d/e.txt", "new")
    assert "Pruned 0 documents." in cli("load", "d", "--update", "--prune").err
    assert corpus.query("select doc_id from documents order by 1")["doc_id"].to_list() == [1, 2, 4]


@pytest.mark.parametrize("is_left_empty", [True, False])
@only_counts
def test_prune_spares_a_disk_that_is_not_mounted(cli, corpus, is_left_empty):
    write("disk/deep/a.txt", "one")
    cli("load", "disk", write("here/b.txt", "two"))
    shutil.rmtree("disk")
    if is_left_empty:
        os.mkdir("disk")
    assert "as if its disk were not mounted: disk/deep/a.txt" in cli("load", "here", "--prune").err
    assert texts(corpus) == ["one", "two"]
    write("disk/.gone", "")
    os.rename("here/b.txt", "here/.b.txt")
    cli("load", "--prune").fails_with("would empty the corpus")
    assert texts(corpus) == ["one", "two"]


WORDS = ["the", "fox", "Fox", "l'eau", "KIR", "'t", "dogs'", "de", "12", "la", '"if"']


@pytest.mark.parametrize("seed", range(2))
@only_counts
@pytest.mark.slow
def test_any_mix_of_loads_updates_and_prunes_equals_a_fresh_load(corpus, loaded, seed):
    chance, files, rows, known = random.Random(seed), {}, {}, {}
    write("d/.keep", "")

    def text():
        return " ".join(chance.choices(WORDS, k=chance.randint(0, 5))) + " hen"

    for day in range(6):
        if len(files) > 1 and chance.random() < 0.5:
            os.remove(name := chance.choice(sorted(files)))
            del files[name]
            rows = {id: row for id, row in rows.items() if row["file"] != name}
        name = f"d/{chance.randint(0, day)}.parquet"
        rows = {id: row for id, row in rows.items() if row["file"] != name}
        files[name] = [{"id": id, "text": text()} for id in chance.sample("abcdefgh", 3)]
        pl.DataFrame(files[name]).write_parquet(name)
        rows |= {row["id"]: row | {"file": name} for row in files[name]}
        corpus.load("d", update=True, prune=True)
        now = dict(corpus.query("select name, doc_id from documents").rows())
        assert now.keys() == rows.keys()
        assert all(known[id] == now[id] for id in known.keys() & now.keys())
        known = now
        if day % 2:
            corpus.load(lang=(lang := chance.choice(["en", "fr", "nl", "tr"])))
            fresh = [{"id": id, "text": row["text"]} for id, row in rows.items()]
            assert snapshot(corpus) == snapshot(loaded(fresh, lang=lang))


@only_counts
@pytest.mark.slow
def test_every_language_follows_from_every_other_with_no_source(corpus, loaded):
    text = "L'eau d'été, 'n bog' va 't KIR. Qu'il \"dit\" `for` 'yan, aujourd'hui dogs'. <h1>Tête</h1> " * 60
    sources = [text, "plain words"], [["l'eau", "KIR"]]
    corpus.load(*sources)
    pieces = "select list(coalesce(form, piece::varchar) order by doc_id, first_position, place) from "
    pieces += "(select *, unnest(pieces) as piece, generate_subscripts(pieces, 1) as place from passages) "
    pieces += "left join forms on piece = form_id"
    for lang in ["fr", "nl", "uz", "tr", "en"]:
        corpus.load(lang=lang)
        fresh = loaded(*sources, lang=lang)
        assert snapshot(corpus) == snapshot(fresh), lang
        assert corpus.query(pieces).item().equals(fresh.query(pieces).item()), lang


def test_a_new_language_cuts_the_earlier_words_again(corpus):
    corpus.load(iter(["KIR"]))
    corpus.load(["Bu ev ve o bahçe için bir plan var, ama ben de daha çok KIR ile ilgili bir şey gibi ne istedim"] * 20)
    assert (frequencies(corpus)["kır"], "kir" in frequencies(corpus)) == (21, False)


@only_counts
def test_new_text_cannot_change_the_corpuss_language(corpus):
    corpus.load(["one"], lang="en")
    with pytest.raises(UsageError, match=r"conflicts .* load\(lang='fr'\) alone"):
        corpus.load(["un"], lang="fr")


PROFILE = 'negations = ["nix"]\nkeep = ["the"]\nelisions = ["z"]\n\n[closed_classes]\npronouns = "mi yu z\'"\n'


@pytest.mark.slow
def test_a_profile_of_ones_own_needs_no_source_and_stays_in_the_file(cli, corpus):
    cli("load", shutil.copy(SAMPLES / "en.csv", "en.csv"), write("a.txt", "mi nix z'apple"))
    for name in ("en.csv", "a.txt"):
        os.remove(name)
    assert cli("load", "--profile", write("own.toml", PROFILE)).code == 0
    os.remove("own.toml")
    corpus.load(["z'pear"])
    check(corpus, "mi yu z' and", "nix the not")
    assert frequencies(corpus)["z'"] == 2


def test_a_profile_gives_an_unknown_language_its_list(loaded, caplog):
    corpus = loaded(["mi nix go", "yu go"], profile=write("own.toml", PROFILE))
    assert (set(corpus.stop_words()), documents(corpus)[0][2]) == ({"mi", "yu", "z'"}, "mi nix go")
    assert "negations are unknown" not in caplog.text


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('negation = ["a"]', "no key 'negation'"),
        ('negations = "a"', "negations must be a list"),
        ('keep = ["a"]\nleading_apostrophe = "(a+)+"', "leading_apostrophe must be letters"),
        ('extends = "../../x"', "extends must be"),
        ('[closed_classes]\nnegations = "a"', "negations must stand above"),
        ("[closed_classes]\npronouns = [1]", "closed_classes must be"),
        ("the\nof\n", "not a profile"),
        ("", "lists no word"),
    ],
)
def test_a_wrong_profile_names_its_key(sample, content, named):
    corpus = sample("en")
    before = corpus.path.read_bytes()
    with pytest.raises(StopsqlError, match=f"own.toml: .*{named}"):
        corpus.load(profile=write("own.toml", content))
    assert corpus.path.read_bytes() == before


@pytest.mark.slow
def test_documents_are_named_as_in_a_fresh_load(corpus, loaded):
    parts = [pl.read_csv(SAMPLES / f"{code}.csv").select("text") for code in ["en", "ar"]]
    parts = [parts[0][:30], parts[0][30:], parts[1], ["figs"]]
    named = "select language from documents order by doc_id"
    for part in parts:
        corpus.load(part)
    assert corpus.query(named).equals(loaded(*parts).query(named))
    assert snapshot(corpus) == snapshot(loaded(*parts))
    corpus.load(lang="en")
    corpus.load(lang="ar")
    assert corpus.query(named).equals(loaded(*parts, lang="ar").query(named))

"""A review that learns, the negations that it asks for, and the profile that it ends in."""

import re
import shutil
import tomllib
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from helpers import SAMPLES, write

from stopsql import Corpus
from stopsql.text.profiles import profile

CIPHER = str.maketrans("abcdefghijklmnopqrstuvwxyz", "ⴰⴱⴲⴳⴴⴵⴶⴷⴸⴹⴺⴻⴼⴽⴾⴿⵀⵁⵂⵃⵄⵅⵆⵇⵈⵉ")
TEXTS = [text.lower().translate(CIPHER) for text in pl.read_csv(SAMPLES / "en.csv")["text"]]
FUNCTION_WORDS = [word.translate(CIPHER) for word in profile("en").closed_words]
NOT, THE, WHOM = (word.translate(CIPHER) for word in ["not", "the", "whom"])


@pytest.fixture(scope="module")
def _unknown_once(tmp_path_factory):
    corpus = Corpus(tmp_path_factory.mktemp("unknown") / "unknown.duckdb")
    corpus.load(TEXTS)
    return corpus


@pytest.fixture
def unknown(_unknown_once, corpus):
    """English in other letters, which nothing recognises."""
    return Corpus(shutil.copy(_unknown_once.path, corpus.path))


def answered(sheet, stopped):
    decision = pl.when(pl.col("term").is_in(stopped)).then(pl.lit("stop")).otherwise(pl.lit("keep"))
    return sheet.with_columns(decision=decision)


def asked(sheet):
    return sheet.filter(question="stop?")["term"].to_list()


def test_answers_order_the_next_sheet_and_list_nothing_else(unknown):
    listed, before = set(unknown.stop_words()), asked(unknown.review(top=2000))
    ending = [term for term in before if term.endswith("ing".translate(CIPHER))]
    taught, alike = ending[::2], ending[1::2]
    others = [term for term in before[:60] if term not in ending]
    unknown.review(apply=answered(pl.DataFrame({"term": taught + others}), taught))
    sheet = unknown.review(top=2000)
    assert set(unknown.stop_words()) == listed | set(taught)
    assert not {*taught, *others} & set(sheet["term"])
    waiting, after = [term for term in before if term not in taught + others], asked(sheet)
    assert sum(map(after.index, alike)) < sum(map(waiting.index, alike)) / 3


def test_the_next_sheet_carries_on_after_the_last_answer(unknown, caplog, monkeypatch):
    caplog.set_level("INFO", "stopsql")
    first = unknown.review().filter(question="stop?")
    unknown.review(apply=first.with_columns(decision=pl.when(pl.row_index().is_in([1, 7])).then(pl.lit("stop"))))
    assert "2 of the 8 words read on this sheet" in caplog.text
    monkeypatch.setenv("STOPSQL_THREADS", "1")
    second = unknown.review()
    assert not set(first["term"][:8]) & set(asked(second))
    assert first["term"][8] in asked(second)
    monkeypatch.setenv("STOPSQL_THREADS", "4")
    assert unknown.review().equals(second)


def test_the_reader_is_told_how_much_is_left(unknown, cli):
    shares = []
    for _ in range(2):
        sheet = answered(unknown.review().head(50), FUNCTION_WORDS)
        sheet.write_csv("sheet.csv")
        said = cli("review", "--apply", "sheet.csv").err
        assert f"{len(sheet.filter(decision='stop'))} of the 50 words" in said
        shares.append(float(re.search(r"add about ([\d.]+)% of the text", said)[1]))
    is_left = pl.col("term").is_in(set(FUNCTION_WORDS) - set(unknown.stop_words()))
    terms = unknown.query("from term_stats")
    assert shares[0] > shares[1]
    assert 1 / 3 < shares[1] / (100 * terms.filter(is_left)["frequency"].sum() / terms["frequency"].sum()) < 3


def test_an_unknown_language_is_asked_for_its_negations_first(unknown, cli):
    assert "answer negation" in cli("review", "-o", "sheet.xlsx").err
    book = openpyxl.load_workbook("sheet.xlsx")
    assert "negations of this language are unknown" in book.worksheets[1]["A1"].value
    rows = list(book.active.iter_rows(min_row=2))
    assert {(row[1].value, row[-1].value) for row in rows[:10]} == {("stop", "negation?")}
    rows[9][2].value = "Negation"
    book.save("sheet.xlsx")
    cli("review", "--apply", "sheet.xlsx")
    assert unknown.query("select term, source from negations").rows() == [(rows[9][0].value, "person")]
    assert rows[9][0].value not in unknown.stop_words()
    assert "negation?" not in unknown.review()["question"]


@pytest.mark.slow
def test_a_marked_negation_is_treated_as_a_profiles_is(sample, cli):
    corpus = sample("en")
    cli("mark", "until", "scarce", "--negation")
    assert not {"until", "scarce"} & set(corpus.stop_words())
    assert {"until", "scarce", "not"} <= set(corpus.stop_words(purpose="topics"))
    verdicts = corpus.query("select term, verdict from verdicts semi join negations using (term)")
    assert {("until", "review"), ("scarce", "review"), ("not", "review")} <= set(verdicts.rows())
    assert "as a negation" in corpus.why("until").filter(name="decided")["value"].item()
    assert "negation?" not in (sheet := corpus.review())["question"]
    assert corpus.review(apply=sheet.filter(term="until")).is_empty()
    corpus.load(["One more document."])
    corpus.mark(["until", "scarce"], "clear")
    assert "until" in corpus.stop_words()
    assert not {"until", "scarce"} & set(corpus.query("from negations")["term"])
    assert "scarce" not in corpus.query("from verdicts")["term"]


@pytest.mark.slow
def test_a_profile_carries_a_review_to_another_corpus(unknown, cli, loaded):
    assert "names no negation" in cli("export", "--to", "profile").err
    unknown.mark(NOT, "negation")
    unknown.mark(THE, "keep")
    unknown.mark(WHOM, "stop")
    cli("export", "--to", "profile", "--top", 3, "-o", "ours.toml")
    written = tomllib.loads(Path("ours.toml").read_text())
    assert (written["negations"], written["keep"]) == ([NOT], [THE])
    assert written["closed_classes"]["reviewed words"].split() == [WHOM]
    second = loaded(TEXTS[20:], profile="ours.toml")
    assert set(second.stop_words()) >= set(unknown.stop_words())
    assert not {NOT, THE} & set(second.stop_words())
    assert {NOT, THE} & set(second.stop_words(purpose="topics")) == {NOT}
    second.mark(THE, "stop")
    again = tomllib.loads(second.export_text("profile"))
    assert (again["negations"], again["keep"], again.get("language")) == ([NOT], [], None)
    assert {THE, WHOM} <= set(again["closed_classes"]["reviewed words"].split())


def test_a_profile_keeps_its_word_rules_and_any_word_stays_text(corpus):
    awkward = ['a"""b', "c\\", "d=1#[e]"]
    rules = 'language = "gv"\nkeep = ["absent"]\nletters = { "ç" = "c" }\nelisions = ["d"]\n'
    corpus.load([" ".join(awkward)], pretokenized=True, profile=write("first.toml", rules))
    corpus.mark(awkward[:2], "stop")
    corpus.mark(awkward[2], "negation")
    written = tomllib.loads(corpus.export_text("profile"))
    assert written.items() >= tomllib.loads(rules).items()
    assert written["closed_classes"]["reviewed words"].split() == awkward[:2]
    assert awkward[2] in written["negations"]


def test_a_profile_is_for_one_language(corpus, caplog):
    corpus.load(SAMPLES / "en.csv", SAMPLES / "ar.csv")
    assert "language" not in tomllib.loads(corpus.export_text("profile"))
    assert "A profile is for one language" in caplog.text
    english = tomllib.loads(corpus.export_text("profile", where="language = 'en'"))
    assert english["language"] == "en"
    assert "the" in english["closed_classes"]["articles"].split()

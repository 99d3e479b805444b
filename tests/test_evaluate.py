import json
import sys

import numpy as np
import polars as pl
import pytest
from helpers import SAMPLES, write

from stopsql import StopsqlError, store
from stopsql.evaluation import judgements, labelled
from stopsql.evaluation.contenders import Contenders
from stopsql.evaluation.results import Results, student
from stopsql.lists.stop_list import Choice


def values(rows):
    return {(name, measure): value for name, measure, value, _, _ in rows.iter_rows()}


def test_what_a_list_removes(corpus, cli):
    corpus.load(["it is not safe", "it is safe", "It"])
    outcome = cli("evaluate", "--list", write("l.txt", "it\nis\nnot\n"), "--format", "json")
    rows = pl.DataFrame(json.loads(outcome.out))
    assert rows.columns == ["list", "measure", "value", "low", "high"]
    found = values(rows)
    assert [found["l.txt", name] for name in ["terms", "tokens_removed", "documents_emptied"]] == [3, 6 / 8, 1]
    assert found["none", "documents_emptied"] == 0


def test_postings_count_a_term_once_a_document(loaded):
    found = values(loaded(["a a a b", "a c"]).evaluate("frequency", 1))
    assert (found["frequency top 1", "tokens_removed"], found["frequency top 1", "postings_removed"]) == (4 / 6, 2 / 4)


@pytest.mark.slow
def test_a_list_that_removes_the_signal_is_called_worse(corpus, cli):
    texts = [f"{label} the of filler{number}" for number in range(30) for label in ("cat", "dog")]
    corpus.load(pl.DataFrame({"text": texts, "label": ["c", "d"] * 30}))
    outcome = cli("evaluate", "--list", write("bad.txt", "cat\ndog\n"), "--format", "csv")
    found = values(pl.read_csv(outcome.out.encode()))
    for model in ["naive_bayes", "linear", "neural"]:
        assert found["none", f"accuracy_{model}"] > 0.8
        assert found["bad.txt", f"accuracy_{model}"] <= 0.6
    assert "bad.txt worsens a naive Bayes classifier's accuracy, a linear classifier's accuracy" in outcome.err
    assert "a list gives no clear gain" in outcome.err.splitlines()[-1]


@pytest.mark.slow
def test_evaluation_is_seeded_and_says_when_it_samples(sample, caplog):
    corpus = sample("ar", lang="ar")
    rows = corpus.evaluate(stem=True, sample=36)
    assert rows.equals(corpus.evaluate(stem=True, sample=36))
    assert "a sample of 36 of 40" in caplog.text
    changes = rows.filter(pl.col("measure").str.ends_with("_change"))
    assert len(changes) == 4
    assert changes.select(pl.col("value").is_between("low", "high").all(ignore_nulls=False)).item()


def test_a_folds_list_is_that_of_its_documents_alone(sample, loaded):
    part = loaded(pl.read_csv(SAMPLES / "en.csv").head(25))
    with store.reading(sample("en").path) as db:
        contenders = Contenders(db, {"default": Choice(), "raw": Choice.of(40, "puri", screen=False)})
        (lists,) = contenders.of_parts([pl.int_range(1, 26, eager=True)])
        assert lists != contenders.of_whole()
    assert lists == {
        "default": set(part.stop_words()),
        "raw": set(part.stop_words(top=40, method="puri", screen=False)),
    }


def test_copies_never_straddle_folds():
    groups = np.repeat(np.arange(20), 3)
    folds = list(labelled.folds(groups % 2, groups, seed=0))
    assert all(not set(groups[train]) & set(groups[test]) for train, test in folds)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(60))


def test_an_interval_that_holds_zero_is_no_difference():
    results, base = Results(), np.array([0.5, 0.6, 0.7, 0.4])
    results.compare("m", {"none": base, "noisy": base + np.array([0.2, -0.1, 0.1, -0.1]), "good": base + 0.1}, student)
    assert results.conclusions() == [
        "Compared with using no list, noisy makes no clear difference to m.",
        "Compared with using no list, good improves m.",
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.tsv", "id\ttext\n1\twhat is it\n2\ttwo\n"),
        ("titled.tsv", "Topics\t\ntext\tid\nwhat is it\t1\ntwo\t2\n"),
        ("bare.tsv", "1\twhat is it\n2\ttwo\n"),
        ("q.csv", "\ufeffQID;Query\r\n1;what is it\r\n2;two\r\n"),
        ("q.jsonl", '{"_id": "1", "text": "what is it", "metadata": {}}\n{"_id": "2", "text": "two"}\n'),
        (
            "topics",
            "<top>\n<num> Number: 001\n<title>what is it<desc> no\n</top><top><num>2</num><title>two</title></top>",
        ),
        (
            "clef.xml",
            "<top><num>1</num><EN-title>what is it</EN-title></top><top><num>2</num><EN-title>two</EN-title></top>",
        ),
        ("q.txt", "what is it\n\ntwo\n"),
    ],
)
def test_query_files(name, content):
    assert judgements.read_queries(write(name, content), None) == {"1": "what is it", "2": "two"}


@pytest.mark.parametrize(
    "content",
    [
        "1 0 d1 2\n1 0 d2 0\n",
        "001\t0 d1\t2\n1 0\td2  0\n",
        "1,d1,2\n1,d2,0\n",
        "Judged in May\ngrade;note;doc;query\n2;;d1;1\n0;x;d2;1\n",
        "query-id\tcorpus-id\tscore\r\n1\td1\t2\r\n1\td2\t0\r\n",
    ],
)
def test_judgement_files(content):
    assert judgements.read_qrels(write("qrels", content), None).rows() == [("1", "d1", 2), ("1", "d2", 0)]


def test_a_row_of_totals_is_no_judgement():
    with pytest.raises(StopsqlError, match="row 3"):
        judgements.read_qrels(write("a.csv", "query,doc,grade\nq1,d1,2\nTotal,,2\n"), None)


def test_a_judged_document_may_have_a_comma_in_its_name():
    assert (
        judgements.read_qrels(write("qrels", "q1 0 <dbpedia:Paris,_Texas> 1\n"), None)["name"].item()
        == "<dbpedia:Paris,_Texas>"
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("covid.xml", '<topics>\n<topic number="1">\n<query>origin</query></topic></topics>'),
        ("cran.qry", ".I 001\n.W\nwhat"),
    ],
)
def test_topics_in_another_form_are_refused(name, content):
    with pytest.raises(StopsqlError, match="not in TREC's form"):
        judgements.read_queries(write(name, content), None)


def test_an_emptied_query_is_named_and_scores_nothing(corpus, caplog):
    corpus.load(pl.DataFrame({"id": ["a", "b"], "text": ["to be or not to be", "a fig"]}))
    corpus.mark(["to", "be"], "stop")
    queries = write("q.tsv", "id\ttext\nhamlet\tTo be\nfruit\tfig\n")
    found = values(corpus.evaluate(queries=queries, qrels=write("qrels", "hamlet 0 a 1\nfruit 0 b 1\n")))
    assert (found["none", "map"], found["default", "map"], found["default", "queries_emptied"]) == (1, 0.5, 1)
    assert "hamlet (to be)" in caplog.text
    assert "too few cases" in caplog.text
    with pytest.raises(StopsqlError, match="id_column="):
        corpus.evaluate(queries=queries, qrels=write("qrels", "fruit 0 doc7 1\n"))


@pytest.mark.slow
def test_cranfield(real, data, caplog):
    files = data / "corpora" / "en_cranfield"
    found = values(real("en_cranfield").evaluate("alajmi", queries=f"{files}.queries.tsv", qrels=f"{files}.qrels.tsv"))
    assert found["none", "map"] == pytest.approx(0.270, abs=0.002)
    assert found["alajmi top 100", "map"] == pytest.approx(0.233, abs=0.002)
    assert found["default", "map"] >= 0.283
    assert "worth a review: papers" in caplog.text


def test_a_real_query_survives_the_default_list(real):
    assert real("ar_ant").analyzer()("رئيس الحكومة") == ["رئيس", "الحكومة"]


def test_without_the_extra(sample, cli, monkeypatch):
    sample("en")
    monkeypatch.delitem(sys.modules, "stopsql.evaluation.bags", raising=False)
    monkeypatch.setitem(sys.modules, "scipy", None)
    cli("evaluate").fails_with("pip install '.[evaluate]'")


@pytest.mark.slow
def test_each_changed_query_is_shown_worst_first(corpus, cli):
    texts = {"band": "the who", "fan": "who tour tour", "fig": "fig of spain", "show": "the who the who tour", "x": "x"}
    corpus.load([{"id": name, "text": text} for name, text in texts.items()], lang="en")
    write("queries.tsv", "1\tfig of Spain\n2\tThe Who tour\n3\tfig\n4\tThe Who\n")
    write("qrels.txt", "1 0 fig 1\n2 0 show 1\n3 0 fig 1\n4 0 band 1\n")
    shown = cli("evaluate", "--queries", "queries.tsv", "--qrels", "qrels.txt").err.partition("changes 3 queries")[2]
    assert [line.split("  (")[0] for line in shown.splitlines()[1:4]] == [
        "  4: the who → (nothing)",
        "  2: the who tour → tour",
        "  1: fig of spain → fig spain",
    ]
    assert "(average precision 1.00 → 0.50)" in shown.splitlines()[2]
    assert "→" not in cli("evaluate", "--queries", "queries.tsv", "--changes", "changes.csv").err
    assert pl.read_csv("changes.csv")["query"].to_list() == [4, 2, 1]
    cli("evaluate", "--queries", "queries.tsv", "--changes", "queries.tsv").fails_with("is a source", code=2)

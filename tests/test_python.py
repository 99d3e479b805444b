"""What only Python users do."""

import gc
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers import SAMPLES, write
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import stopsql
from stopsql import Corpus, StopsqlError, StopWordRemover, UsageError

ARTICLES = pl.read_csv(SAMPLES / "en.csv")


@pytest.mark.slow
def test_stop_words_in_one_call(sample):
    assert stopsql.stop_words(ARTICLES["text"].to_list(), lang="en", top=3) == ["the", "a", "to"]
    assert list(Path().iterdir()) == []
    with pytest.raises(UsageError, match="put a single text in a list"):
        stopsql.stop_words("The cat sat.")
    assert stopsql.stop_words(ARTICLES, purpose="topics") == sample("en").stop_words(purpose="topics")


def test_a_corpus_in_memory_lives_as_long_as_its_object():
    corpus, other = Corpus(":memory:"), Corpus(":memory:")
    corpus.load(["the cat"])
    other.load(["a dog"])
    corpus.mark("cat", "stop")
    copy, folder = pickle.loads(pickle.dumps(corpus)), corpus.path.parent
    assert (repr(corpus), list(Path().iterdir())) == ("Corpus(':memory:')", [])
    del corpus
    gc.collect()
    assert not folder.exists()
    assert copy.query("select term from term_stats semi join stop_list using (term)")["term"].to_list() == ["cat"]


def test_a_command_cannot_use_memory(cli):
    cli("load", SAMPLES / "en.csv", "--db", ":memory:").fails_with("name a file", code=2)


def pipeline():
    return make_pipeline(StopWordRemover(), CountVectorizer(analyzer=str.split), MultinomialNB())


@pytest.mark.slow
def test_the_transformer_learns_from_each_folds_training_texts():
    texts, labels = ARTICLES["text"].to_numpy(), ARTICLES["label"].to_numpy()
    model = pipeline().set_params(stopwordremover__screen=False)
    folds = cross_validate(model, texts, labels, cv=2, return_estimator=True, return_indices=True)
    lists = [fitted[0].stop_words_ for fitted in folds["estimator"]]
    assert lists == [sorted(stopsql.stop_words(texts[train], screen=False)) for train in folds["indices"]["train"]]
    assert lists[0] != lists[1]


@pytest.mark.slow
def test_the_transformer_in_a_parallel_search():
    grid = {"stopwordremover__top": [3, None]}
    search = GridSearchCV(pipeline(), grid, cv=2, n_jobs=2, error_score="raise").fit(
        ARTICLES["text"], ARTICLES["label"]
    )
    restored = pickle.loads(pickle.dumps(search.best_estimator_))
    assert restored.predict(ARTICLES["text"]).tolist() == ARTICLES["label"].to_list()


def test_the_transformers_options_and_mistakes():
    remover = clone(StopWordRemover(lang="en", keep=["of"], stop=["fig"]))
    with pytest.raises(NotFittedError):
        remover.transform(["text"])
    assert remover.fit_transform(pd.Series(["The fig of ਵਿੱਚ", None])) == ["of ਵਿੱਚ", ""]
    for wrong in ["one text", ARTICLES]:
        with pytest.raises(UsageError, match="one column of texts"):
            remover.fit(wrong)


def test_a_query_takes_parameters(sample):
    corpus, hostile = sample("en"), "'); drop table documents; --"
    assert corpus.query("select ? as a, ? as b", ["it's", 2]).row(0) == ("it's", 2)
    script = "create temp table t as select $one as a; select a, $two from t"
    assert corpus.query(script, {"one": hostile, "two": ["x"]}).row(0) == (hostile, ["x"])
    with pytest.raises(StopsqlError, match="read-only"):
        corpus.query("copy (select ?) to 'x.csv'", [1])
    with pytest.raises(StopsqlError, match="parameter"):
        corpus.query("select $absent")


WORDS = ["the", "Figs"]


@pytest.mark.parametrize(
    "words",
    [
        WORDS,
        frozenset(WORDS),
        np.array(WORDS),
        pl.Series([*WORDS, None]),
        pd.Series([*WORDS, None]),
        pl.DataFrame({"anything": WORDS}),
        pd.DataFrame({"note": ["a", "b"], "word": WORDS}),
    ],
    ids=type,
)
def test_lists_and_frames_are_lists_of_words(sample, words):
    corpus = sample("en")
    assert corpus.compare(words).drop("list").equals(corpus.compare(write("list.txt", "the\nfigs\n")).drop("list"))
    assert sorted(corpus.mark(words, "keep")["term"]) == ["figs", "the"]


def test_a_frame_with_no_column_of_words_is_refused(sample):
    with pytest.raises(StopsqlError, match="its columns are 'a', 'b'"):
        sample("en").mark(pd.DataFrame({"a": ["x"], "b": ["y"]}), "stop")


def test_compare_takes_another_corpus(sample):
    overlap = sample("en").compare(sample("en")).row(0, named=True)
    assert overlap["share"] == 1


@pytest.mark.parametrize("convert", [pl.DataFrame, pl.DataFrame.to_dicts, lambda rows: pd.DataFrame(rows.to_dicts())])
def test_a_sheet_comes_back_as_a_frame(sample, convert):
    corpus = sample("en")
    sheet = corpus.review().with_columns(decision=pl.when(term="the").then(pl.lit("keep")))
    assert corpus.review(apply=convert(sheet)).select("term", "decision").rows() == [("the", "keep")]


def test_a_missing_text_is_empty(sample):
    analyzer = sample("en").analyzer()
    assert [analyzer(text) for text in (None, float("nan"), pd.NA, "nan")] == [[], [], [], ["nan"]]
    with pytest.raises(UsageError, match="not a list"):
        analyzer(["text"])


def test_the_same_frame_twice_warns(corpus, caplog):
    corpus.load(ARTICLES[:30], ["fig", "fig"])
    corpus.load(ARTICLES[25:])
    assert "twice" not in caplog.text
    corpus.load(ARTICLES)
    assert "already held every text of the DataFrame, so they count twice; dedupe=True" in caplog.text


def test_stop_words_takes_decisions():
    listed = stopsql.stop_words(["The cat sat in the hat."], lang="en", keep=["in"], stop=["cat"])
    assert {"the", "cat", "in"} & set(listed) == {"the", "cat"}


def test_clean_gives_back_what_it_was_given(sample):
    corpus, rows = sample("en"), {"id": [7, 8], "text": ["the cat", None]}
    assert corpus.clean(rows["text"]) == ["cat", None]
    assert corpus.clean([["the", "cat"]]) == [["cat"]]
    assert corpus.clean(pl.DataFrame(rows)).rows() == [(7, "cat"), (8, None)]
    assert corpus.clean(pd.DataFrame(rows, index=[3, 4])).loc[3].to_list() == [7, "cat"]
    with pytest.raises(UsageError, match="series or list of texts"):
        corpus.clean([1, 2])


def test_the_transformer_does_as_scikit_learns_own():
    texts, labels = ["the red cat", "a red dog"], pd.DataFrame({"kind": ["x", "y"]})
    remover = stopsql.StopWordRemover(lang="en", top=np.int64(10))
    assert remover.fit_transform((text for text in texts), labels) == ["red cat", "red dog"]
    pipeline = make_pipeline(remover, CountVectorizer(analyzer=str.split)).fit(texts)
    assert list(pipeline.get_feature_names_out()) == ["cat", "dog", "red"]

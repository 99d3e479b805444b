"""Each further method, on a worked example."""

import hashlib
import math
from collections import Counter, defaultdict

import duckdb
import polars as pl
import pytest
from helpers import random_documents

from stopsql import StopsqlError, UsageError
from stopsql.ranking.methods import METHODS

TEXTS = ["the cat the", "the cat", "the dog dog of", "the of"]
LABELLED = pl.DataFrame({"text": TEXTS, "label": ["x", "x", "y", "y"]})


def values(ranking, column):
    return dict(ranking.select("term", column).iter_rows())


def test_document_entropy(loaded):
    ranking = loaded(TEXTS).rank(None, "document-entropy")
    the = -(0.4 * math.log(0.4) + 3 * 0.2 * math.log(0.2))
    assert values(ranking, "document_entropy") == pytest.approx(
        {"the": the, "cat": math.log(2), "of": math.log(2), "dog": 0}
    )
    assert ranking["term"].to_list() == ["the", "cat", "of", "dog"]


def test_chi2(loaded):
    ranking = loaded(LABELLED).rank(None, "chi2")
    # cat splits the labels perfectly: χ² = N = 4. dog: 4 × (0·1 − 2·1)² / (2·2·1·3).
    assert values(ranking, "chi2") == pytest.approx({"the": 0, "dog": 4 / 3, "cat": 4 / 2, "of": 4 / 2})
    assert ranking["term"].to_list() == ["the", "dog", "cat", "of"]


def test_chi2_needs_two_labels(loaded):
    with pytest.raises(StopsqlError, match="two labels"):
        loaded(LABELLED.with_columns(label=pl.lit("x"))).rank(method="chi2")


def test_dispersion(loaded):
    ranking = loaded(TEXTS).rank(None, "dispersion")
    the = 1 - (3 / 11 + 2 / 11 + 1 / 5 + 2 / 11)
    assert values(ranking, "dispersion") == pytest.approx({"the": the, "of": 5 / 11, "cat": 6 / 11, "dog": 7 / 11})
    assert ranking["term"].to_list() == ["the", "of", "cat", "dog"]


def test_sampling(loaded):
    documents = random_documents(0, count=150, vocabulary=400)
    whole, kept = Counter(word for words in documents for word in words), defaultdict(list)
    for drawn in sorted(whole, key=lambda term: hashlib.md5(f"stopsql{term}".encode()).hexdigest())[:150]:
        part = Counter(word for words in documents if drawn in words for word in words)
        shares = {term: n / part.total() for term, n in part.items()}
        weights = {term: p * math.log2(p / (whole[term] / whole.total())) for term, p in shares.items()}
        for term in sorted(weights, key=lambda term: (weights[term], term))[:200]:
            kept[term].append(weights[term] / max(weights.values()))
    ranking = loaded(map(" ".join, documents)).rank(None, "sampling").drop_nulls("sampling")
    assert values(ranking, "sampling") == pytest.approx({term: sum(w) / len(w) for term, w in kept.items()})
    assert ranking["sampling"].round(9).is_sorted()


def test_voters_of_ones_own(loaded):
    corpus = loaded(TEXTS)
    ranking = corpus.rank(None, voters="frequency:asc,dispersion:desc")
    assert ranking.select("term", "points").rows() == [("dog", 8), ("cat", 7), ("of", 6), ("the", 2)]
    assert corpus.rank(voters="mean_probability,variance,entropy").equals(corpus.rank())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"voters": "mean; drop table forms"}, "a voter cannot be"),
        ({"voters": "mean:up"}, "direction cannot be"),
        ({"voters": "mean,mean"}, "twice"),
        ({"method": "puri", "voters": "mean"}, "not both"),
        ({"method": "best"}, "method= cannot be"),
        ({"top": 0}, "top= must be"),
        ({"pool": "1; select 1"}, "pool= must be"),
    ],
)
def test_only_known_names_and_numbers_reach_the_sql(loaded, options, cause):
    with pytest.raises(UsageError, match=cause):
        loaded(TEXTS).rank(**options)


@pytest.mark.parametrize("method", METHODS)
def test_shown_sql_runs_as_it_stands(sample, cli, method):
    corpus = sample("en")
    sql, expected = cli("rank", "--method", method, "--top", 30, "--show-sql").out, corpus.rank(30, method).rows()
    with duckdb.connect(corpus.path, read_only=True) as client:
        assert client.execute(sql).fetchall() == expected

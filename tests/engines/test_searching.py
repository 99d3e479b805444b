"""What a user finds in each engine, set up exactly as the printed steps say."""

import pytest
from engines.cases import started
from search import ENGINES, DuckDB, OpenSearch, Postgres, Solr

TEXTS = ["the microwave", "to be or not to be", "be not or to be to", "all except this", "new WHO rules", "new rules"]


@pytest.fixture(params=ENGINES)
def engine(request):
    with started(request.param) as index:
        yield index


def test_words_are_stemmed_and_no_query_is_emptied(sample, engine):
    engine.ours(sample("en"))
    engine.add(TEXTS)
    expected = {
        "microwaves": [0],
        "What about a microwave over there": [0],
        "microwave for": [0],
        "except": [3],
        "this": [3],  # whose stem is thi
        "Except this. ": [3],
        "WHO rules": [4],
        "who rules": [4, 5],
    }
    assert dict(zip(expected, map(sorted, engine.search(expected, all_words=True)), strict=True)) == expected
    if isinstance(engine, OpenSearch | Postgres):
        assert engine.find('"to be or not to be"', syntax=True) == [1]


def test_a_new_list_needs_no_new_index(sample, engine):
    corpus = sample("en")
    engine.ours(corpus)
    engine.add(["the cat", "a cat", "a dog"])
    assert engine.search(["the cat", "dog cat"], all_words=True)[1] == []
    corpus.mark("the", "keep")
    corpus.mark("dog", "stop")
    engine.ours(corpus, "To update")
    assert list(map(sorted, engine.search(["the cat", "dog cat"], all_words=True))) == [[0], [0, 1]]


def test_a_smaller_index_holds_no_stop_word(sample, engine):
    engine.ours(sample("en"), smaller_index=True)
    engine.add(TEXTS)
    assert engine.search(["the microwaves", "except"], all_words=True) == [[0], []]
    assert "cannot find its documents" in engine.printed
    if not isinstance(engine, DuckDB | Postgres):
        assert engine.find("WHO") == [4]


@pytest.mark.parametrize("kind", [OpenSearch, Solr])
def test_wildcards_and_fuzzy_terms_work(sample, kind):
    with started(kind) as engine:
        engine.ours(sample("en"))
        engine.add(["the COVID19 test", "at NASA", "snake_case in node.js", "snakes and nodes"])
        found = engine.search(["COVID*", "N?SA", "NASO~1", "snake_*", "node.*", "th*"], syntax=True)
        assert found == [[0], [1], [1], [2], [2], [0]]

"""Information, company, the list for topic models, and the measures of topics."""

import random
from collections import Counter

import numpy as np
import polars as pl
import pytest
from helpers import random_documents
from scipy import sparse
from scipy.stats import entropy, poisson

from stopsql import UsageError
from stopsql.evaluation.topic_models import Model, coherence


def information(corpus):
    return dict(corpus.rank(None, "information").select("term", "information").drop_nulls().iter_rows())


@pytest.mark.parametrize("count", [3, 30, 600])
def test_information_follows_its_formula(corpus, count):
    documents = [words * 7 for words in random_documents(1, count)]
    corpus.load(documents)
    lengths, k = np.array([len(words) for words in documents if words]), np.arange(1, 3000)
    for term, found in information(corpus).items():
        counts = [words.count(term) for words in documents]
        rates = sum(counts) * lengths / lengths.sum()
        expected = np.log(sum(counts)) - (poisson.pmf(k, rates[:, None]) * k * np.log(k)).sum() / sum(counts)
        assert found == pytest.approx((expected - entropy(counts)) / np.log(2), abs=0.003), term


def test_shuffled_words_have_no_information(loaded):
    """The paper's own definition."""
    chance = random.Random(0)
    documents = [[f"w{n % 5}"] * chance.randint(5, 60) + ["the"] * 10 for n in range(1000)]
    assert min(value for term, value in information(loaded(documents)).items() if term != "the") > 1.5
    words = iter(chance.sample(every := [word for words in documents for word in words], len(every)))
    shuffled = information(loaded([[next(words) for _ in own] for own in documents]))
    assert max(map(abs, shuffled.values())) < 0.04


def on_subjects(count=240, subjects=6):
    """Each document repeats patients, names one of its subject's rare words once, and may be signed."""
    chance = random.Random(0)
    return [
        [
            *(f"s{number % subjects}w{chance.randrange(100)}" for _ in range(chance.randint(50, 90))),
            *["patients"] * chance.choice([0, 0, 6]),
            *["questionnaire"] * (number % 12 == 1),
        ]
        for number in range(count)
    ]


def test_company_follows_its_formula(corpus):
    documents = on_subjects()
    corpus.load(documents, corpus_only=True)
    terms = sorted({word for words in documents for word in words})
    counts = np.array([[held[term] for term in terms] for held in map(Counter, documents)])
    holders, lengths = (counts > 0).sum(axis=0), counts.sum(axis=1)
    is_dimension = (holders > 1) & ~np.isin(terms, corpus.stop_words())
    subjects = (counts > 0) * np.log((len(documents) + 1) / holders) * is_dimension
    subjects /= np.linalg.norm(subjects, axis=1, keepdims=True)
    mean = np.average(subjects, axis=0, weights=lengths)
    bias = (1 - mean @ mean) * (lengths @ lengths) / (lengths.sum() ** 2 - lengths @ lengths)

    def likeness(term):
        vectors, n = np.delete(subjects - mean, terms.index(term), axis=1), counts[:, terms.index(term)]
        return np.average(vectors @ vectors.T, weights=np.outer(n, n) - np.diag(n * n)) + bias

    found = dict(corpus.rank(None, "company", pool=1000).select("term", "company").drop_nulls().iter_rows())
    assert next(iter(found)) == "patients"
    assert found["patients"] == pytest.approx(0, abs=0.05)
    assert found["questionnaire"] == pytest.approx(1, abs=0.1)
    typical = likeness("questionnaire") / found["questionnaire"]
    for term in list(found)[::10]:
        assert found[term] == pytest.approx(likeness(term) / typical, abs=1e-4), term
    assert corpus.query(corpus.rank_sql(3, "company")).equals(corpus.rank(3, "company"))


def test_a_corpus_without_subjects_has_no_company(corpus):
    chance = random.Random(0)
    corpus.load([[f"w{chance.randrange(600)}" for _ in range(70)] for _ in range(240)])
    assert corpus.rank(10, "company")["company"].null_count() == 10


@pytest.mark.slow
def test_medical_abstracts_lose_their_own_filler(real):
    corpus = real("en_medical")
    added = set(corpus.stop_words(purpose="topics")) - set(corpus.stop_words())
    assert {"patients", "study", "results", "clinical"} <= added
    assert not {"cancer", "coronary", "phenotype", "questionnaire"} & added
    rare = corpus.query(
        "select term from term_stats, corpus_size where document_frequency < 0.02 * documents "
        "and term not in (select term from verdicts where verdict = 'review')"
    )
    assert not added & set(rare["term"])
    facts = dict(corpus.why("patients").select("name", "value").iter_rows())
    assert "little else in common" in facts["for topics"]
    assert float(facts["company"]) < 0.5


@pytest.mark.slow
def test_the_list_for_topics_adds_filler_and_keeps_the_topics(real):
    corpus = real("en_bbc")
    general, topics = set(corpus.stop_words()), set(corpus.stop_words(purpose="topics"))
    assert general < topics
    assert {"said", "told", "added", "not", "don't", "like"} <= topics - general
    assert not {"oil", "bank", "tax", "film", "labour", "us", "fiat"} & topics
    assert "as filler" in corpus.why("said").filter(name="for topics")["value"].item()
    corpus.mark(["said", "not"], "keep")
    assert set(corpus.stop_words(purpose="topics")) == topics - {"said", "not"}
    assert corpus.stop_words(purpose="topics", top=3) == ["the", "to", "of"]


@pytest.mark.slow
def test_short_texts_do_not_lose_their_topics(real, caplog):
    assert not {"president", "world", "oil"} & set(real("en_agnews").stop_words(purpose="topics"))
    assert not {"black", "usb", "camera", "sony"} & set(real("en_products").stop_words(purpose="topics"))
    assert "too short or too few" in caplog.text


def test_a_sign_off_is_filler_even_in_a_small_corpus(sample, loaded):
    texts = sample("en").query("select string_agg(form, ' ' order by position) from tokens group by doc_id").to_series()
    corpus = loaded(texts + ". Newsdesk")
    assert "newsdesk" in set(corpus.stop_words(purpose="topics")) - set(corpus.stop_words())
    assert corpus.rank(1, "information")["term"].item() == "newsdesk"


def test_every_command_takes_the_list_for_topics(sample, cli):
    corpus = sample("en")
    assert "not" in cli("export", "--for", "topics").out.split()
    assert corpus.analyzer(purpose="topics")("not a fig") == ["fig"]
    assert "not" in corpus.report("page.html", purpose="topics")["term"]
    assert corpus.compare(["not"], purpose="topics").filter(measure="only_there")["terms"].item() == 0
    cli("export", "--for", "topic").fails_with("general, search, topics", code=2)
    with pytest.raises(UsageError, match="screen=False"):
        corpus.stop_words(purpose="topics", screen=False)


def test_coherence_and_diversity():
    together, apart = [[1, 2], [0, 0], [3, 1], [0, 0]], [[1, 0], [0, 2]]
    unrelated = [[1, 1], [1, 0], [0, 1], [0, 0]]
    assert [coherence(sparse.csr_array(rows)) for rows in (together, apart, unrelated)] == pytest.approx([1, -1, 0])
    assert Model([["a", "b"], ["b", "c"]], 0, np.zeros(1)).diversity == 3 / 4


@pytest.mark.slow
def test_evaluate_finds_planted_topics(corpus):
    chance = random.Random(0)
    rows = [
        {"text": " ".join(f"the {label}{chance.randrange(25)}" for _ in range(30)), "label": label}
        for label in "abc" * 12
    ]
    corpus.load(rows, lang="en")
    results = corpus.evaluate(purpose="topics", seed=3)
    values = {(name, measure): value for name, measure, value, *_ in results.rows()}
    assert values["topics", "topic_nmi"] > 0.9
    assert values["topics", "topic_coherence"] > 0.4
    assert values["topics", "topic_diversity"] > values["none", "topic_diversity"]
    assert Counter(results.filter(pl.col("measure").str.starts_with("topic_"))["list"])["none"] == 3

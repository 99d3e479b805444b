"""Every statistic against a dense reference, written formula by formula."""

import math
import random
from collections import Counter
from fractions import Fraction

import polars as pl
import pytest
from helpers import frequencies, random_documents, snapshot
from paper_tables import ALAJMI, PURI

from stopsql import Corpus, store
from stopsql.budget import Budget
from stopsql.ranking.methods import DEFAULT_BALLOT, METHODS

pytestmark = pytest.mark.usefixtures("no_screen")


def reference(documents):
    documents = [Counter(words) for words in documents if words]
    n_documents, n_tokens = len(documents), sum(counts.total() for counts in documents)
    stats = {}
    for term in set().union(*documents):
        n = [counts[term] for counts in documents]
        p = [Fraction(counts[term], counts.total()) for counts in documents]
        mean, c = sum(p) / n_documents, Fraction(sum(n), n_tokens)
        variance = sum((x - c) ** 2 for x in p) / n_documents
        stats[term] = {
            "frequency": sum(n),
            "document_frequency": sum(x > 0 for x in n),
            "mean_probability": mean,
            "variance_probability": variance,
            "entropy": round(math.fsum(x * math.log(1 / x) for x in p if x), 12),
            "decision": mean / variance if variance else math.inf,
            "mean_count": Fraction(sum(n), n_documents),
            "variance_count": sum((x - Fraction(sum(n), n_documents)) ** 2 for x in n) / n_documents,
            "document_entropy": -math.fsum(x / sum(n) * math.log(x / sum(n)) for x in n if x),
        }
    return stats


def borda(stats, columns, terms):
    def points(term):
        ranks = (1 + sum(stats[other][column] > stats[term][column] for other in terms) for column in columns)
        return sum(len(terms) - rank + 1 for rank in ranks)

    order = sorted(terms, key=lambda term: (-points(term), -stats[term]["mean_probability"], term))
    return [(term, points(term)) for term in order]


@pytest.mark.parametrize("seed", range(6))
def test_statistics_and_rankings_match_the_formulas(loaded, seed):
    documents = random_documents(seed)
    corpus, expected = loaded(map(" ".join, documents)), reference(documents)

    stats = corpus.query("from term_stats").rows_by_key("term", named=True, unique=True)
    assert stats.keys() == expected.keys()
    for term, values in expected.items():
        assert {name: stats[term][name] for name in values} == pytest.approx(
            {name: float(value) for name, value in values.items()},
            rel=1e-9,
            abs=1e-9 * min(1, values["entropy"] + 1e-3),
        )

    alajmi = borda(expected, ["mean_probability", "variance_probability", "entropy"], expected)
    assert corpus.query("select term, points from ranking").rows() == alajmi
    assert corpus.rank(1).select("term", "points").rows() == alajmi[:1]

    by_frequency = sorted(expected, key=lambda term: (-expected[term]["frequency"], term))
    for method, voters in {
        "puri": ["frequency", "decision"],
        "zou": ["mean_probability", "decision", "entropy"],
    }.items():
        rest = [(term, None) for term in by_frequency[10:]]
        ranked = corpus.rank(None, method, pool=10)
        assert ranked.select("term", "points").rows() == borda(expected, voters, by_frequency[:10]) + rest
        assert ranked["rank"].to_list() == list(range(1, len(expected) + 1))

    frequent = [term for term in expected if expected[term]["frequency"] >= 5]
    ranked = corpus.rank(None, "frequency", min_frequency=5)
    assert ranked.select("term", "points").rows() == borda(expected, ["frequency"], frequent)


def test_per_document_relations(loaded):
    documents = [*random_documents(1), random.Random(1).choices("abc", k=3000)]
    corpus = loaded(" , ".join(words) for words in documents)
    assert corpus.query("select length from documents order by doc_id")["length"].to_list() == list(map(len, documents))
    assert corpus.query("select doc_id, position, term from tokens order by all").rows() == [
        (number, position, word) for number, words in enumerate(documents, 1) for position, word in enumerate(words, 1)
    ]
    assert corpus.query("from doc_terms order by all").rows() == [
        (number, term, n, n / len(words))
        for number, words in enumerate(documents, 1)
        for term, n in sorted(Counter(words).items())
    ]
    assert corpus.query("select count(*) from tokens where after_punctuation != (position > 1)").item() == 0


def test_no_variance_is_exactly_zero_and_ranks_first(loaded):
    corpus = loaded(["a b c", "a a b b b c", "a a a c c c c c b"])
    assert corpus.query("select variance_probability, decision from term_stats where term = 'a'").row(0) == (
        0,
        math.inf,
    )
    assert corpus.rank(1, voters="decision")["term"].item() == "a"


def test_values_that_are_equal_on_paper_share_a_rank(loaded):
    corpus = loaded(["x y y y" + " z" * 6, "x x" + " z" * 8])  # 0.1 + 0.2 against 0.3
    assert corpus.query("select mean_rank from ranking where term != 'z'")["mean_rank"].to_list() == [2, 2]


def test_borda_of_the_arabic_papers_tables_is_its_table_5():
    schema = ["term", "mean_probability", "variance_probability", "entropy"]
    tables = pl.DataFrame([(term, *values) for term, values in sorted(ALAJMI.items())], schema, orient="row")
    with store.in_memory(Budget()) as db:
        ranked = db.frame_of_step("borda", candidates=tables, ballot=DEFAULT_BALLOT).sort("rank")
    assert ranked["term"].to_list() == list(ALAJMI)


def test_the_arabic_papers_words_lead_a_large_corpus(real):
    assert set(ALAJMI) <= set(real("ar_sanad_khaleej").rank(100)["term"])


def test_the_punjabi_papers_effect(real):
    corpus = real("pa_l3cube_news")
    puri = corpus.rank(200, "puri")
    assert len(set(PURI) & set(puri["term"][:100])) >= 44
    singh = puri.row(by_predicate=pl.col("term") == "ਸਿੰਘ", named=True)
    assert singh["rank"] > 3 * singh["frequency_rank"]


@pytest.mark.parametrize(
    "voters",
    [
        *(METHODS[name] for name in ["alajmi", "puri", "frequency", "document-entropy", "dispersion", "grammar"]),
        *["sampling", "mean,dispersion", "sampling,grammar,entropy", "mean,variance:asc"],
    ],
)
def test_the_short_cut_gives_the_full_rankings_top(real, voters):
    corpus = real("hi_bbc")
    everything = corpus.rank(None, voters=voters)
    for top in (1, 7, 100, 250):
        assert corpus.rank(top, voters=voters).equals(everything.head(top))


def test_the_short_cut_leaves_out_a_long_tail_of_ties(tmp_path):
    corpus = Corpus(tmp_path / "ties.duckdb")
    corpus.load(f"the the the of of word{number} other{number}" for number in range(500))
    with store.reading(corpus.path) as db:
        assert len(db.frame_of_step("front_runners", ballot=DEFAULT_BALLOT, depth=60)) == 2
    everything = corpus.rank(None)
    for top in (1, 2, 3, 40):
        assert corpus.rank(top).equals(everything.head(top))


def test_sums_survive_many_batches_and_a_small_budget(tmp_path, monkeypatch):
    documents = random_documents(3, count=400)
    monkeypatch.setattr(Budget, "batch", 2000)
    monkeypatch.setattr(Budget, "waiting_counts", 170)
    monkeypatch.setattr("stopsql.text.chunks.ChunkCache.is_full", True)
    corpus = Corpus(tmp_path / "small.duckdb")
    corpus.load(map(" ".join, documents))
    expected = reference(documents)
    assert frequencies(corpus) == {term: values["frequency"] for term, values in expected.items()}
    for term, entropy in corpus.query("select term, entropy from term_stats").iter_rows():
        assert entropy == pytest.approx(expected[term]["entropy"])


def test_a_vocabulary_that_is_stored_in_parts(loaded, monkeypatch):
    first, second = random_documents(1), random_documents(2, vocabulary=80)
    whole = loaded(first, second)
    monkeypatch.setattr("stopsql.budget.Budget.terms_at_once", 7)
    monkeypatch.setattr("stopsql.budget.Budget.waiting_counts", 50)
    in_parts = loaded(first)
    in_parts.load(second)
    assert snapshot(in_parts)[1:] == snapshot(whole)[1:]

"""What `info`, `evaluate` and the report say, against counts made here."""

import random
import re
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from helpers import SAMPLES
from selectolax.lexbor import LexborHTMLParser

from stopsql.evaluation.contenders import Contenders

ARTICLES = pl.read_csv(SAMPLES / "en.csv")


class Page:
    def __init__(self, corpus, **options):
        corpus.report("report.html", **options)
        self.tree = LexborHTMLParser(Path("report.html").read_text())
        self.methods, self.listed = self.text("blockquote"), [item.text() for item in self.tree.css("#list li")]
        self.words = {word: rest for word, *rest in self.rows("#words")}

    def text(self, selector):
        return " ".join(self.tree.css_first(selector).text().split())

    def rows(self, table):
        cells = (row.css("td") for row in self.tree.css(f"{table} tr"))
        return [[" ".join(cell.text().split()) for cell in row] for row in cells if row]


def prose(seed, words):
    chance = random.Random(seed)
    return " ".join(f"w{int(chance.paretovariate(0.6)) % 5000}" for _ in range(words))


def phrase_notes(corpus):
    return corpus.info().filter(name="repeated phrase")["value"].to_list()


def test_a_name_in_one_of_three_novels_is_no_boilerplate(data, loaded):
    assert phrase_notes(loaded(data / "corpora" / "en_novels")) == []


@pytest.mark.parametrize("length", [50, 30_000])
@pytest.mark.slow
def test_a_repeated_phrase_has_its_true_share(loaded, length):
    texts = [prose(n, length) + " Zork Quux" * (n % 4 == 0) for n in range(20 if length > 50 else 200)]
    texts = [text.replace(" ", " Newsdesk Ltd ", 1) if n % 2 else text for n, text in enumerate(texts)]
    claims = [re.match(r'"(.*)" is in (\d+)% of', note).groups() for note in phrase_notes(loaded(texts))]
    assert claims or length > 50
    for phrase, percent in claims:
        assert int(percent) == pytest.approx(100 * sum(f" {phrase} " in f" {t} " for t in texts) / len(texts), abs=0.5)


TINY = ["The cat.", "The cat.", "", "A dog, the END", "42"]


@pytest.mark.parametrize("texts", [TINY, [prose(1, 30_000), prose(2, 5000), "the"], ARTICLES["text"].to_list()])
@pytest.mark.slow
def test_every_figure(loaded, texts):
    corpus = loaded(texts, lang="en")
    documents = list(map(corpus.tokenizer(), texts))
    counts, holding = Counter(t for d in documents for t in d), Counter(t for d in documents for t in set(d))
    listed, filled = set(corpus.stop_words()), [terms for terms in documents if terms]
    removed = sum(counts[term] for term in listed) / counts.total()

    info = {name: value for _, name, value in corpus.info().rows()}
    size = [len(texts), len(texts) - len(filled), counts.total(), len(counts), round(counts.total() / len(filled), 1)]
    assert [float(info[n]) for n in ("documents", "empty_documents", "tokens", "terms", "words_per_document")] == size
    assert ("1 exact duplicate;" in info.get("duplicates", "")) == (texts is TINY)
    longest = max(map(len, filled)) / counts.total()
    assert (f"holds {longest:.0%} of" in info.get("one long document", "")) == (longest > 0.5)

    measured = dict(corpus.evaluate().filter(list="default").select("measure", "value").rows())
    assert measured["terms"] == len(listed)
    assert measured["tokens_removed"] == pytest.approx(removed)
    assert measured["postings_removed"] == pytest.approx(sum(holding[term] for term in listed) / holding.total())
    assert measured["documents_emptied"] == sum(set(terms) <= listed for terms in filled)

    page = Page(corpus)
    assert f"has {len(listed)} words, which make up {f'{removed:.1%}' if removed > 0.001 else '<0.1%'}" in page.text(
        ".lead"
    )
    assert f"lacks the last {len(listed - set(counts))}," in page.text(".lead")
    assert not set(page.listed[-len(listed - set(counts)) :]) & set(counts)
    for word, (is_listed, _, count, share, _) in page.words.items():
        term = word.lower()
        assert (is_listed == "yes", count, share) == (
            term in listed,
            f"{counts[term]:,}",
            f"{holding[term] / len(filled):.1%}",
        )
    by_frequency = sorted(counts, key=lambda term: -counts[term])[:100]
    on_list = next(row[2] for row in page.rows("#agreement") if "(frequency)" in row[0])
    assert int(on_list[:-1]) == pytest.approx(100 * len(listed.intersection(by_frequency)) / len(by_frequency), abs=2)


def test_halvings_differ_when_each_document_has_its_own_label(loaded, monkeypatch):
    halves = []

    def lists_of(_, parts):
        halves.extend(map(frozenset, parts))
        return [{"default": half} for half in halves]

    monkeypatch.setattr(Contenders, "of_parts", lists_of)
    loaded(ARTICLES.with_columns(label=pl.int_range(40))).evaluate()
    assert len(set(halves)) == 10


@pytest.mark.parametrize(
    ("loading", "choice", "said", "unsaid"),
    [
        ({}, {}, ["closed word classes of English", "Negations were held back"], ["first", "duplicates", "ICU"]),
        ({}, {"top": 2000}, [], ["The first"]),
        ({}, {"top": 20}, ["The first 20 by rank", "has 20 terms"], ["corpus lacks"]),
        ({}, {"screen": False}, ["first 100 were taken, with no screen"], ["classifier", "closed", "Negations"]),
        ({}, {"method": "puri", "min_frequency": 3}, ["under 3 occurrences", "200 most frequent", "Puri"], ["Alajmi"]),
        ({}, {"voters": "mean,variance,entropy:asc"}, ["entropy (lowest first)"], ["Alajmi"]),
        ({}, {"purpose": "topics"}, ["we added negations"], ["held back", "Gerlach"]),
        ({}, {"where": "label = 'sport'"}, ["10 documents", "label = 'sport'", "too small"], ["classifier"]),
        ({"corpus_only": True}, {}, ["classifier"], ["closed", "XLM", "tags", "Negations"]),
        ({"dedupe": True, "strip": "coach"}, {}, ["matched coach was removed", "1 was dropped", "40 documents"], []),
        ({"split": 50, "script": "latin"}, {}, ["documents of 50 words", "Latin script"], []),
        ({"pretokenized": True}, {}, ["taken as given"], ["Unicode"]),
    ],
    ids=str,
)
def test_the_methods_paragraph_says_what_happened(loaded, loading, choice, said, unsaid):
    methods = Page(loaded(pl.concat([ARTICLES, ARTICLES.tail(1 * ("dedupe" in loading))]), **loading), **choice).methods
    assert [phrase for phrase in said + unsaid if phrase in methods] == said, methods


@pytest.mark.slow
def test_each_word_has_its_real_reason(sample):
    corpus = sample("en")
    corpus.mark("of", "keep", reason="titles")
    default, unscreened, short = Page(corpus), Page(corpus, screen=False), Page(corpus, top=20)
    assert default.words["the"][-1] == "The language's profile lists it among the articles."
    assert default.words["of"][::4] == ["no", "A person marked it keep: titles"]
    assert all("in the ranking" in why for word, (*_, why) in unscreened.words.items() if word != "of")
    assert short.words["myself"][::4] == ["no", default.words["myself"][-1] + " But this list ends after 20 words."]
    assert "occurs under 3 times" in Page(corpus, min_frequency=3).words["myself"][-1]
    assert "topic models stops it" in Page(corpus, purpose="topics").words["not"][-1]


@pytest.mark.slow
def test_the_evaluation_is_of_the_pages_own_list_in_plain_words(sample):
    page = Page(sample("en"), top=20, evaluate=True)
    assert page.rows("#evaluation")[0][:3] == ["Words on the list", "20", "0"]
    assert not re.findall(
        r"default|\w+_\w+", page.text("main").rpartition("What the list does")[2].partition("Methods")[0]
    )


def test_an_unscreened_list_has_no_note_on_the_screen(loaded):
    corpus = loaded(["xq zq", "zq"])
    assert "screen stops no word" in Page(corpus).text("dl")
    assert not re.search("screen|--split 500", Page(corpus, screen=False).text("dl"))

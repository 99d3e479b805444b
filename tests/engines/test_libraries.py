"""scikit-learn, bm25s, spaCy and MALLET, used exactly as the printed steps say."""

import json
import re
import warnings
from collections import Counter

import pytest
from engines.cases import ENDS, JOINED, Case, follow, in_languages, setting
from helpers import missing, write
from search import steps
from sklearn.feature_extraction.text import CountVectorizer


@pytest.fixture
def mallet(cli, monkeypatch):
    home = setting("MALLET")
    monkeypatch.setenv("PATH", f"{home}/bin", prepend=":")

    def tokens(text):
        write("input", "".join(f"name label {line}\n" for line in text.splitlines()))
        printed = cli("export", "--to", "mallet", "-o", "stop.txt").err
        follow(steps(printed, "Import with"), INPUT="input", OUTPUT="output")
        follow("mallet train-topics --input output --num-iterations 1 --output-state state.gz")
        return [line.split(" ")[4] for line in follow("gzip -dc state.gz").splitlines() if not line.startswith("#")]

    return tokens


@in_languages("fr")
def test_mallet(case, mallet):
    case.check(mallet(case.text), at_least=1)


@pytest.mark.parametrize("code", ENDS)
@pytest.mark.parametrize("target", ["sklearn", "mallet"])
def test_the_token_patterns_cut_as_we_do(corpus, request, code, target):
    text = f"{JOINED} {ENDS[code]}".replace("Ph.D.", "").replace("EU:n", "")  # which only capitals tell from two words
    corpus.load([text], lang=code, corpus_only=True)
    corpus.mark("absent", "stop")
    if target == "sklearn":
        tokens = re.findall(json.loads(corpus.export_text(target))["token_pattern"], text.lower())
    else:
        tokens = request.getfixturevalue("mallet")(text)
    assert Case(code, corpus, text, set()).terms(tokens) == Counter(corpus.tokenizer()(text))


@in_languages("fr", "tr")
def test_scikit_learn(case, cli):
    usage = cli("export", "--to", "sklearn", "-o", "stop.json").err.splitlines()[-1]
    with warnings.catch_warnings(action="error", category=UserWarning):
        tokens = eval(usage, {"json": json, "CountVectorizer": CountVectorizer}).build_analyzer()(case.text)
    case.check(tokens, at_least=0.99)


@in_languages()
def test_bm25s(case):
    import bm25s

    settings = json.loads(case.corpus.export_text("sklearn"))
    options = {"stopwords": settings["stop_words"], "token_pattern": settings["token_pattern"]}
    case.check(bm25s.tokenize(case.text, return_ids=False, show_progress=False, **options)[0], at_least=1)


@pytest.fixture
def spacy():
    try:
        import spacy
    except ImportError:
        missing("needs spaCy")
    return spacy


def saved_with_list(spacy, nlp, cli):
    exec(cli("export", "--to", "spacy", "-o", "stop.json").err.partition(":\n")[2], {"nlp": nlp})
    nlp.to_disk("pipeline")
    return spacy.load("pipeline")


@in_languages()
def test_spacy(case, cli, spacy):
    nlp = spacy.blank("xx" if case.code == "pa" else case.code)
    unfiltered = [token.text for token in nlp(case.text)]
    tokens = list(saved_with_list(spacy, nlp, cli)(case.text))
    case.check([token.text for token in tokens if not token.is_stop], at_least=0.9)
    assert case.terms([token.text for token in tokens if token.is_stop]).keys() <= case.listed
    assert len(tokens) > 0.98 * len(unfiltered)


def test_spacys_own_list_never_returns(sample, cli, spacy):
    corpus, text = sample("en"), "Can't the twelve figs move"
    corpus.mark("can't", "stop")
    nlp = saved_with_list(spacy, spacy.blank("en"), cli)
    assert [[token.text for token in nlp(text) if token.is_stop] for _ in range(2)] == [["Can't", "the"]] * 2
    corpus.mark("the", "keep")
    assert [token.text for token in saved_with_list(spacy, nlp, cli)(text) if token.is_stop] == ["Can't"]


def test_a_vietnamese_pipeline(corpus, cli, spacy):
    corpus.load([["tất cả", "của", "nhà"]], lang="vi")
    nlp = spacy.blank("vi", config={"nlp": {"tokenizer": {"use_pyvi": False}}})
    assert [token.is_stop for token in saved_with_list(spacy, nlp, cli)("của nhà")] == [True, False]

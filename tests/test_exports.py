import json
import pickle
import re
import warnings
from collections import Counter
from pathlib import Path

import bm25s
import polars as pl
import pytest
from helpers import SAMPLES, frequencies, write
from sklearn.feature_extraction.text import CountVectorizer

from stopsql.exports import TARGETS


@pytest.mark.parametrize("target", [name for name in TARGETS if name != "profile"])  # which names the kept words
def test_a_kept_word_leaves_every_target(corpus, target):
    corpus.load(["not the b", "not the c"])
    assert set(corpus.export("before", target, top=1, screen=False)["spelling"]) == {"not"}
    corpus.mark("not", "keep")
    Path("out").mkdir()
    assert set(corpus.export("out/list", target, top=1, screen=False)["spelling"]) == {"the"}
    written = b"".join(path.read_bytes() for path in Path("out").iterdir())
    assert not written.startswith(b"\xef\xbb\xbf")
    if target != "xlsx":
        assert b"the" in written
        assert b"not" not in written


@pytest.mark.parametrize(
    ("text", "options", "word", "spellings"),
    [
        ("\u0a36\u0a41\u0a30\u0a42 \u0a38\u0a3c\u0a41\u0a30\u0a42", {}, "\u0a36\u0a41\u0a30\u0a42", None),
        ("إلى إِلَى إلـى", {}, "إلى", None),
        ("we'll We\u2019ll", {}, "we'll", {"we'll", "we\u2019ll"}),
        ("isn't", {}, "isn't", {"isn't", "isn\u2019t"}),
        ("KIR kır kir", {"lang": "tr"}, "kır", {"kır"}),
        ("ΤΗΣ της", {}, "της", {"της", "τησ"}),
    ],
)
@pytest.mark.parametrize("target", ["txt", "lucene"])
def test_every_spelling_is_exported(corpus, target, text, options, word, spellings):
    corpus.load([text], corpus_only=True, **options)
    corpus.mark(word, "stop")
    assert set(corpus.export_text(target).splitlines()) == (spellings or set(text.split()))


def test_meilisearch_gets_every_casing(corpus):
    corpus.load(["The fig", "the fig", "THE FIG"])
    corpus.mark("the", "stop")
    assert sorted(json.loads(corpus.export_text("meilisearch"))) == ["THE", "The", "the"]


def test_a_files_extension_chooses_a_plain_format(sample):
    rows = sample("en").export("list.csv")
    assert pl.read_csv("list.csv").equals(rows)


def test_scikit_learn_takes_its_export_without_a_warning(corpus, cli):
    corpus.load(["isn't ਵਿੱਚ ਪਿੰਡ"])
    corpus.mark(["isn't", "ਵਿੱਚ"], "stop")
    usage = cli("export", "--to", "sklearn", "-o", "it's.json").err.splitlines()[-1]
    with warnings.catch_warnings(action="error", category=UserWarning):
        vectorizer = eval(usage, {"json": json, "CountVectorizer": CountVectorizer}).fit(["isn't ਵਿੱਚ ਪਿੰਡ"])
    assert list(vectorizer.vocabulary_) == ["ਪਿੰਡ"]


@pytest.mark.parametrize("code", ["ar", "en", "pa"])
def test_the_analyzer_plugs_into_python_libraries(sample, code):
    corpus, texts = sample(code), pl.read_csv(SAMPLES / f"{code}.csv")["text"].str.to_lowercase().to_list()
    analyzer, listed = corpus.analyzer(), corpus.stop_words()
    expected = {term: n for term, n in frequencies(corpus).items() if term not in listed}

    for vectorizer in [
        CountVectorizer(analyzer=analyzer),
        CountVectorizer(tokenizer=corpus.tokenizer(), stop_words=listed, lowercase=False, token_pattern=None),
    ]:
        vectorizer = pickle.loads(pickle.dumps(vectorizer))
        totals = vectorizer.fit_transform(texts).sum(axis=0).tolist()[0]
        assert dict(zip(vectorizer.get_feature_names_out(), totals, strict=True)) == expected

    assert Counter(term for text in texts for term in analyzer(text)) == expected

    index = bm25s.BM25()
    index.index(list(map(analyzer, texts)), show_progress=False)
    assert set(index.vocab_dict) - {""} == set(expected)
    assert index.retrieve([analyzer(texts[7])], k=1, show_progress=False).documents[0, 0] == 7


ENGINES = ["lucene", "solr", "opensearch", "postgres", "duckdb", "meilisearch", "sklearn", "spacy", "mallet"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "too small for the screen"), (["--no-screen", "--min-frequency", 9], "lower --min-frequency")],
)
def test_an_empty_list_replaces_no_file(corpus, cli, options, cause):
    corpus.load(["xq zq"])
    live = write("live.txt", "the\n")
    cli("export", "-o", live, *options).fails_with("the list is empty", cause)
    corpus.mark(["xq", "zq"], "keep")
    cli("export", "-o", live, "--no-screen").fails_with("the list is empty", "marked keep")
    assert live.read_text() == "the\n"


@pytest.mark.parametrize("target", ENGINES)
def test_an_engines_file_changes_only_where_the_list_does(loaded, target):
    one, other = loaded(["zq zq zq xq xq vq"]), loaded(["vq vq vq xq xq zq wq"])
    one.mark(["zq", "xq", "vq"], "stop")
    other.mark(["zq", "xq", "vq", "wq"], "stop")
    old, new = (corpus.export_text(target).replace(corpus.path.stem, "").splitlines() for corpus in (one, other))
    assert [line for line in new if "wq" not in line.lower()] == old


@pytest.mark.parametrize("target", sorted(set(ENGINES) - {"spacy"}))
def test_a_token_with_a_space_is_left_out_and_named(corpus, cli, target):
    corpus.load([["tất cả", "của", "tất"]], corpus_only=True)
    corpus.mark(["tất cả", "của"], "stop")
    outcome = cli("export", "--to", target)
    assert ("tất" in outcome.out, "của" in outcome.out) == (False, True)
    assert "left out: tất cả" in outcome.err


@pytest.mark.parametrize("target", ["postgres", "meilisearch"])
def test_no_kept_word_is_stopped_in_silence(corpus, cli, target):
    corpus.load(["l'eau d'ici"], lang="fr")
    corpus.mark(["l", "de'la"], "keep")
    outcome = cli("export", "--to", target)
    assert "l" not in re.findall(r"[\w'’]+", outcome.out)
    assert "de'la" in outcome.err.partition("drops them too")[2]


def test_terms_are_listed_once_as_they_are_usually_written(corpus):
    corpus.load(["The th\ufeffe th\ufeffe. It’s it’s it's. However, I. However إِلَى إلى إلى"], lang="en")
    corpus.mark("إلى", "stop")
    listed = corpus.export_text("terms").splitlines()
    assert len(listed) == len(corpus.stop_words())
    assert set(listed[:5]) == {"the", "it’s", "however", "I", "إلى"}


@pytest.mark.parametrize("target", ["txt", "csv", "xlsx", "parquet", "opensearch", "postgres"])
def test_check_shows_drift_and_writes_nothing(sample, cli, target):
    corpus, export = sample("en"), ["export", "--to", target, "-o", "out/live"]
    assert "does not exist" in cli(*export, "--check").err
    cli(*export)
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    assert cli(*export, "--check").code == 0
    corpus.mark("figs", "stop")
    outcome = cli(*export, "--check")
    (changed,) = re.findall(r"(?m)^[+-](?![+-]).*", outcome.err)
    assert (outcome.code, changed[0], "figs" in changed) == (1, "+", True)
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before

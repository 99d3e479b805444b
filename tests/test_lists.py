"""The default list is complete and clean, in whatever language the corpus turns out to be."""

import random
import shutil

import polars as pl
import pytest
from helpers import SAMPLES, check, frequencies, snapshot, write

from stopsql import UsageError
from stopsql.text.profiles import profile

ENGLISH = "be it i me him them your do did than those have had how when very what"
ARABIC = "هذا هذه ذلك هي كانت انه او الذى التى"
# Model-written.
FRENCH = [
    "L'histoire de la ville est longue, et les habitants qui y vivent depuis des années ne s'en lassent pas.",
    "Le maire a dit que le pont serait fermé pendant une semaine, car son état inquiète les ingénieurs.",
    "Dans la vallée, il pleut sur les vignes et sur le blé, mais c'est une bonne nouvelle pour l'été.",
    "Elle est partie avec ses enfants au marché du village, où des paysans vendent de l'huile et du pain.",
    "Nous avons vu un film dont la fin a été coupée par le producteur, ce qui a déplu à la critique.",
]


def articles(code):
    return pl.read_csv(SAMPLES / f"{code}.csv")["text"]


def french(copies):
    return [f"{sentence} ({number})" for number in range(copies) for sentence in FRENCH]


def real_texts(data, name):
    return pl.read_parquet(data / "corpora" / f"{name}.parquet")["text"]


def bases(corpus):
    return dict(corpus.query("select term, basis from verdicts").iter_rows())


@pytest.mark.parametrize(
    ("code", "name", "listed", "unlisted"),
    [("en", "en_bbc", ENGLISH, "said says not no never"), ("ar", "ar_ant", ARABIC, "أكد وأضاف قال لا لم ما")],
)
@pytest.mark.parametrize("is_real", [False, True])
def test_function_words_are_listed_and_reporting_verbs_are_not(request, code, name, listed, unlisted, is_real):
    corpus = request.getfixturevalue("real")(name) if is_real else request.getfixturevalue("sample")(code)
    check(corpus, listed, unlisted)


@pytest.mark.parametrize(
    ("name", "listed", "unlisted"),
    [("hi_bbc", "एक है करने किया", "नहीं कहा भारत"), ("pa_indicnlp_news", "ਇਕ ਇੱਕ ਹੈ ਕਰਨ ਕੀਤਾ", "ਨਹੀਂ ਕਿਹਾ ਭਾਰਤ")],
)
def test_a_and_do_are_listed_as_in_english(real, name, listed, unlisted):
    check(real(name), listed, unlisted)


@pytest.mark.slow
def test_affixes_that_a_treebank_calls_particles_are_not_listed(real):
    check(real("zh_thucnews"), "的 了 在 是 我们 这个", "市 省 车 党 新 大 不 没有 了一 一是")


def test_the_readmes_first_command(sample):
    assert set(sample("en").rank(20)["verdict"]) == {"stop"}


@pytest.mark.parametrize(
    ("code", "text", "cleaned"),
    [
        ("en", "The drug is not safe and has no benefit.", "drug not safe no benefit."),
        ("ar", "الدواء لا ينفع في المرض", "الدواء لا ينفع المرض"),
    ],
)
def test_negations_stay_without_lang(sample, cli, code, text, cleaned):
    sample(code)
    assert cli("clean", write("in.txt", text)).out == cleaned


@pytest.mark.parametrize(("name", "term"), [("fr_masakhanews", "l'"), ("tr_ttc3600", "kır")])
@pytest.mark.slow
def test_no_lang_gives_the_result_of_the_right_lang(real, name, term):
    unnamed = real(name)
    seen = [frequencies(unnamed), unnamed.stop_words(), unnamed.tokenizer()("L'histoire KIR")]
    named = real(name, name[:2])
    assert seen == [frequencies(named), named.stop_words(), named.tokenizer()("L'histoire KIR")]
    assert term in seen[2]


@pytest.mark.parametrize("as_given", [list, iter])
@pytest.mark.slow
def test_the_order_of_the_documents_does_not_matter(loaded, monkeypatch, as_given):
    monkeypatch.setattr("stopsql.budget.Budget.batch", 4000)  # so that the first batch is in one language
    texts = [{"id": text[-30:], "text": text} for text in [*articles("en"), *french(12)]]
    one, other = loaded(as_given(texts)), loaded(as_given(texts[::-1]))
    assert snapshot(one) == snapshot(other) == snapshot(loaded(texts, lang="en"))
    assert frequencies(one)["histoire"] == 12


@pytest.mark.slow
def test_a_mixed_corpus_gets_both_lists_but_no_content_word(corpus, cli):
    cli("load", shutil.copy(SAMPLES / "en.csv", "en.csv"))
    alone = set(corpus.stop_words())
    outcome = cli("load", write("fr.txt", "\n".join(french(12))), "--split", "line")
    assert "Languages: English (" in outcome.err
    assert "%), French (" in outcome.err
    assert "This load added French" in outcome.err
    check(corpus, "la que qui est l' " + ENGLISH, "pas ne not")
    assert alone - set(corpus.stop_words()) <= {"an", "but", "or", "ours", "as", "us", "via", "vs"}  # French nouns
    assert cli("clean", write("in.txt", "car pendant for son")).out == "car son"
    assert "a content word in English" in cli("why", "son").out


@pytest.mark.slow
def test_real_articles_in_two_languages(data, loaded):
    english, french = real_texts(data, "en_bbc")[:700], real_texts(data, "fr_masakhanews")[:100]
    corpus = loaded(pl.concat([english, french]))
    shares = dict(corpus.query("select language, share from stopsql_languages where is_listed").iter_rows())
    french_share = sum(frequencies(loaded(french)).values()) / sum(frequencies(corpus).values())
    assert shares == pytest.approx({"en": 1 - french_share, "fr": french_share}, abs=0.05)
    check(corpus, "la que qui est the of and in to on " + ENGLISH, "car son")


def test_fifty_headlines_get_function_words(data, loaded):
    headlines = real_texts(data, "en_bbc").gather_every(44)[:50].str.extract(r"^(.*)")
    assert set(loaded(headlines).stop_words()) <= set(profile("en").closed_words)
    check(loaded(headlines), "to in for " + ENGLISH, "not")


def test_one_article_gets_function_words(loaded):
    check(loaded(articles("en")[:1]), ENGLISH, "said not")


def test_product_titles_get_no_content_word(data, corpus, cli):
    assert "not prose" in cli("load", data / "corpora" / "en_products.parquet").err
    check(corpus, "for with and", "black usb hp sony canon gb inch x")
    assert set(corpus.stop_words()) <= set(profile("en").closed_words)


def in_cipher(texts):
    """The same text in a language that nothing knows."""
    return texts.str.to_lowercase().str.replace_many(
        list("abcdefghijklmnopqrstuvwxyz"), list("ⴰⴱⴲⴳⴴⴵⴶⴷⴸⴹⴺⴻⴼⴽⴾⴿⵀⵁⵂⵃⵄⵅⵆⵇⵈⵉ")
    )


def titles():
    chance, words = random.Random(0), sorted(set(" ".join(articles("en")).replace(".", "").split()))
    return pl.Series([" ".join([*chance.sample(words, 3), "for", *chance.sample(words[:40], 2)]) for _ in range(2000)])


def logs():
    return pl.Series([f"{n} Worker {n % 7} lost the lock on shard {n % 90}. Retry is due in {n}." for n in range(2000)])


@pytest.mark.parametrize("lines", [titles, logs])
def test_what_is_not_prose_gets_no_verdicts_in_an_unknown_language(corpus, caplog, lines):
    corpus.load(in_cipher(lines()))
    assert "not prose" in caplog.text
    assert corpus.stop_words() == []


def test_an_unknown_language_is_judged_by_the_corpus_and_its_negations_are_called_unknown(loaded, caplog):
    unknown, alone = loaded(in_cipher(articles("en"))), loaded(in_cipher(articles("en")), corpus_only=True)
    assert "not recognised (lang= names it), so its negations are unknown" in caplog.text
    assert unknown.stop_words() == alone.stop_words() != []


def test_the_prior_serves_a_language_without_a_lexicon(loaded, caplog):
    corpus = loaded(articles("en"), lang="sco")
    assert "no profile for sco, so its negations are unknown" in caplog.text
    assert [bases(corpus)[term] for term in ["their", "not"]] == [
        "prior and corpus: high score",
        "prior: like a negation",
    ]


@pytest.mark.slow
def test_corpus_only_uses_no_outside_evidence(loaded):
    corpus, usual = loaded(articles("en"), corpus_only=True), loaded(articles("en"))
    assert all(basis.startswith("corpus: ") for basis in bases(corpus).values())
    assert set(corpus.stop_words()) < frequencies(corpus).keys()
    assert (
        corpus.query("from term_stats order by term")
        .drop("term_id")
        .equals(usual.query("from term_stats order by term").drop("term_id"))
    )
    corpus.load(["more words"])
    assert "closed class" not in bases(corpus).values()
    assert bases(loaded(articles("en"), corpus_only=True, lang="en"))["not"] == "negation"
    with pytest.raises(UsageError, match="corpus_only=True conflicts"):
        usual.load(["more words"], corpus_only=True)


@pytest.mark.parametrize(
    ("old", "new", "basis"),
    [("said", "US", "abbreviation"), ("said", "May", "name"), (r"(the|a) \w+s", "$1 will", "topic")],
)
def test_the_corpus_has_the_last_word(loaded, old, new, basis):
    corpus = loaded(articles("en").str.replace_all(rf"\b(?:{old})\b", new))
    assert bases(corpus)[new.split()[-1].lower()] == f"corpus: {basis}"


def test_why_names_the_evidence(sample):
    corpus = sample("en")
    for word, basis, source in [("whom", "closed class", "profile"), ("said", "lexicon: low score", "lexicon")]:
        facts = corpus.why(word)
        assert facts.filter(name="basis")["value"].item() == basis
        assert source in facts.filter(section="evidence")["name"]

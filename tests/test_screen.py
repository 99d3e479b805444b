import random
import tomllib

import polars as pl
import pytest
from helpers import ROOT, SAMPLES, frequencies


def verdicts(corpus):
    return dict(corpus.query("select term, verdict from ranking").iter_rows())


def facts(frame, section):
    return dict(frame.filter(section=section).select("name", "value").iter_rows())


@pytest.mark.parametrize(
    ("name", "function_words", "content_words"),
    [
        ("en_cranfield", "the of which whose although", "flow pressure boundary layer heat shock"),
        ("ar_ant", "في من التي", "تونس رئيس الحكومة"),
        ("pa_indicnlp_news", "ਦੇ ਨੂੰ ਅਤੇ", "ਸਿੰਘ ਦਿੱਲੀ ਭਾਰਤ publish date pm ist posted"),
        ("sw_masakhanews", "ya kwa lakini", "serikali rais watu"),  # a language that the weights never saw
    ],
)
def test_the_default_list(real, name, function_words, content_words):
    corpus = real(name)
    listed = corpus.stop_words()
    assert set(function_words.split()) <= set(listed)
    assert not set(content_words.split()) & set(listed)
    assert listed == corpus.query("select term from stop_list")["term"].to_list()
    ranked = corpus.query("select term from ranking where verdict = 'stop' order by rank")["term"].to_list()
    assert listed == ranked + sorted(set(listed) - frequencies(corpus).keys())
    scores = corpus.query("select grammar_score from term_stats")["grammar_score"].drop_nulls()
    assert len(scores) > 1950
    assert scores.is_between(0, 1).all()


@pytest.mark.parametrize("shape", ["no case or punctuation", "all capitals", "sentences", "token lists", "boilerplate"])
def test_it_copes_with_what_users_bring(data, loaded, shape):
    text = pl.read_parquet(data / "corpora" / "en_bbc.parquet")["text"].gather_every(6)
    shaped = {
        "no case or punctuation": text.str.to_lowercase().str.replace_all(r"[^a-z']+", " "),
        "all capitals": text.str.to_uppercase(),
        "sentences": text.str.split(". ", inclusive=True).explode(empty_as_null=False),
        "token lists": text.str.extract_all(r"[\w']+|\S"),
        "boilerplate": text + " Subscribe today: newsletter, podcast, alerts. Copyright reserved.",
    }[shape]
    listed = set(loaded(shaped.to_frame("text"), corpus_only=True).stop_words())
    assert {"the", "of", "and", "in", "with", "which", "but"} <= listed
    assert not {"government", "film", "people", "year", "subscribe", "newsletter", "alerts", "copyright"} & listed


def test_too_little_text_gets_no_verdicts(cli, corpus):
    corpus.load(["zib kor mun tal zib pav"] * 1000)
    assert set(verdicts(corpus).values()) == {"review"}
    outcome = cli("export")
    assert outcome.out == ""
    assert "too small" in outcome.err
    assert "--no-screen" in outcome.err


def test_shuffled_words_get_no_verdicts(data, loaded):
    chance, articles = random.Random(0), pl.read_parquet(data / "corpora" / "hi_bbc.parquet")["text"]
    corpus = loaded((" ".join(chance.sample(text.split(), len(text.split()))) for text in articles), corpus_only=True)
    assert corpus.stop_words() == []
    assert "shuffled" in facts(corpus.info(), "warnings")["no verdicts"]


def test_asking_for_more_than_pass(sample, cli):
    sample("en")
    outcome = cli("export", "--top", 500)
    assert outcome.out == cli("export").out
    assert "pass the screen" in outcome.err
    assert len(cli("export", "--no-screen").out.split()) == 100


def test_negations_and_abbreviations_get_review(real):
    found = verdicts(real("en_bbc"))
    assert [found[term] for term in ["not", "us", "a", "it"]] == ["review", "review", "stop", "stop"]


def test_why(sample, cli):
    corpus = sample("en")
    answer = corpus.why("THE")
    count = pl.read_csv(SAMPLES / "en.csv")["text"].str.count_matches(r"\b[Tt]he\b").sum()
    assert facts(answer, "verdict")["verdict"] == "stop"
    assert facts(answer, "figures")["frequency"] == str(count)
    assert facts(answer, "ranks")["rank"] == "1"
    assert sum(map(int, facts(answer, "spellings").values())) == count
    assert facts(answer, "per 1,000 words").keys() == {"sport", "economy", "health", "science"}
    assert all("[the]" in line.lower() for line in facts(answer, "context").values())
    assert len(facts(answer, "context")) == 5
    assert answer.filter(section="reasons")["name"].to_list() == ["for stop"] * 3
    assert "does not occur" in cli("why", "zebra").out
    cli("why", "two words").fails_with("2 words", code=2)


def test_why_for_a_word_too_rare_to_judge(real):
    answer = real("en_bbc").why("umbrella")
    assert "most frequent terms are judged" in facts(answer, "verdict")["because"]
    assert facts(answer, "context")


def test_info_names_boilerplate(real):
    phrases = real("pa_indicnlp_news").info().filter(name="repeated phrase")["value"]
    assert phrases.str.contains('"Publish Date" is in (?:about )?(?:6[89]|70)%').any()
    assert real("en_bbc").info().filter(name="repeated phrase").is_empty()


@pytest.mark.slow
def test_info_names_text_that_was_garbled_before(loaded):
    text = pl.read_csv(SAMPLES / "ar.csv")["text"]
    assert "garbled text" in facts(loaded(t.encode().decode("cp1252", "ignore") for t in text).info(), "warnings")
    assert not facts(loaded(text).info(), "warnings")


def test_every_feature_has_its_weights_and_its_meaning_in_words(sample):
    meanings = tomllib.loads((ROOT / "data" / "screen" / "features.toml").read_text())
    measured = sample("en").query("select distinct unnest(map_keys(features)) from grammar_scores").to_series()
    assert set(meanings) == set(measured) == set(pl.read_csv(ROOT / "data" / "screen" / "weights.csv").columns[3:])

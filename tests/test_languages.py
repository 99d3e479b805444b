"""Two hundred languages: each is recognised, keeps its negations, and has a ready list."""

import csv
import json
import re
from pathlib import Path

import fit_evidence
import lexicon
import markers
import polars as pl
import pytest
import recognition
import sentences
from helpers import ROOT, check, frequencies, write
from treebanks import language

import stopsql
from stopsql import UsageError, store
from stopsql.budget import Budget
from stopsql.exports import TARGETS
from stopsql.store.seeds import evidence
from stopsql.text.languages import code_of, has_translations, known, language_tag
from stopsql.text.profiles import FOLDER, profile

QUOTATIONS = [f"{who} and Jim went on and on." for who in ["Ann", "Bob", "Eve", "Sam", "Tom", "Zoe"]]
EVIDENCE = ROOT / "data" / "evidence"


@pytest.fixture
def translated(data):
    def texts(variety, file="ntrex"):
        rows = pl.scan_parquet(data / "translations" / f"{file}.parquet").filter(variety=variety)
        return rows.collect()["text"]

    return texts


def judge(data, name):
    return pl.read_parquet(data / "judges" / f"{name}.parquet")["text"]


def languages(corpus):
    return corpus.query("select language from stopsql_languages where is_listed order by share desc")[
        "language"
    ].to_list()


def cleaned(corpus, text):
    corpus.clean(write("in.txt", text), output="out.txt")
    return Path("out.txt").read_text()


@pytest.mark.slow
def test_every_treebanks_language_is_recognised(data):
    with store.in_memory(Budget()) as db:
        for path in sorted((data / "treebanks").glob("*.parquet")):
            text = pl.read_parquet(path)["text"].str.join(" ").item()[:8000]
            assert recognition.named(db, text, evidence("markers", None))[:1] == [lexicon.tag_of(path.stem)], path


@pytest.mark.slow
def test_each_document_of_fifty_languages_is_named_and_keeps_its_negations(data, loaded):
    paths = {language(path.stem): path for path in sorted((data / "treebanks").glob("*.parquet"), reverse=True)}
    corpus = loaded(
        pl.concat(
            pl.read_parquet(path)
            .filter(pl.col("text").str.len_chars() > 400)
            .head(6)
            .select("text", label=pl.lit(code))
            for code, path in paths.items()
        )
    )
    named = corpus.query("select label, split_part(language, '-', 1) as code from documents")
    assert named["code"].is_not_null().mean() > 0.9
    assert set(named.filter(pl.col("label") != pl.col("code"))["label"]) <= {"hr", "en"}  # as Serbian, as Pidgin
    assert {"not", "nicht", "ikke", "tidak", "नहीं"} <= set(corpus.query("from negations")["term"])


@pytest.mark.parametrize(
    ("code", "listed", "unlisted"),
    [
        ("am", "እና ላይ", ""),
        ("ig", "na nke ahụ maka", "ego mmadụ"),
        ("so", "oo ka iyo waxaa", "ma aan soomaaliya"),
        ("sw", "ya katika", "si"),
        ("yo", "ti awọn", "ko"),
    ],
)
def test_african_news(real, code, listed, unlisted):
    corpus = real(f"{code}_masakhanews")
    assert languages(corpus) == [code]
    check(corpus, listed, " ".join([unlisted, *profile(code).negations]))


def test_negations_stay_in_cleaned_text(real, loaded, translated):
    assert cleaned(real("so_masakhanews"), "Ma cunin.") == "Ma cunin."
    assert cleaned(loaded(translated("zsm_Latn")[:200], lang="ms"), "Saya tak suka.") == "tak suka."
    japanese = loaded(translated("jpn_Jpan")[:300])
    assert cleaned(japanese, "行くな。本しかない。") == "行くな。本しかない。"
    check(japanese, "の は を", "っ ま てい")


@pytest.mark.slow
def test_a_language_without_a_profile_is_judged_by_its_translations(loaded, translated, caplog):
    corpus = loaded(translated("fij_Latn")[:400])
    assert "Fijian: the function words and negations come from translations alone" in caplog.text
    check(corpus, "na kei ena kevaka", "sega kakua tamata")
    assert corpus.query("select source from negations where term = 'sega'").item() == "translations"
    assert corpus.why("kevaka").filter(name="in English")["value"].item() == "if"
    assert corpus.review().filter(term="kevaka")["in_english"].item() == "if"
    check(loaded(["Na koro kei na wai"], lang="fj"), "na kei kevaka", "sega koro wai")


@pytest.mark.parametrize(
    ("variety", "tag"),
    [("zsm_Latn", "ms"), ("glg_Latn", "gl"), ("srp_Cyrl", "sr-Cyrl"), ("zho_Hant", "zh-Hant"), ("nno_Latn", "nn")],
)
def test_a_language_is_not_taken_for_its_relative(loaded, translated, variety, tag):
    assert languages(loaded(translated(variety)[:100])) == [tag]


def test_thirty_catalan_sentences(loaded, translated):
    corpus = loaded(translated("cat_Latn", "sib")[:30])
    assert languages(corpus) == ["ca"]
    check(corpus, "amb els l'", "son")
    assert corpus.tokenizer()("l'any") == ["l'", "any"]


@pytest.mark.slow
def test_twins_are_named_and_only_what_they_share_is_listed(loaded, translated, caplog):
    texts = translated("bos_Latn")[:300]
    shared, whole = set(loaded(texts).stop_words()), set(loaded(texts, lang="bs").stop_words())
    assert len(re.findall("cannot be told from (Croatian|Serbian)", caplog.text)) == 1
    assert {"je", "na", "koji"} < shared < whole


@pytest.mark.parametrize(("name", "code"), [("br_keb", None), ("hsb_ufal", None), ("ht_adolphe", "ht")])
def test_a_document_has_its_own_language_or_none(data, loaded, name, code):
    assert loaded(judge(data, name)).query("select distinct language from documents").rows() == [(code,)]


def test_a_transcript_is_prose(data, loaded):
    texts = judge(data, "br_keb")
    usual = set(loaded(texts).stop_words())
    bare = set(loaded(texts.str.to_lowercase().str.replace_all(r"[\p{P}--['’]]", " ")).stop_words())
    assert len(usual & bare) > 0.8 * len(usual | bare)


@pytest.mark.slow
def test_catalogues_get_function_words_and_no_brand(data, real, loaded):
    titles = pl.read_parquet(data / "corpora" / "en_products.parquet")["text"]
    with_codes = titles.filter(titles.str.count_matches(r"\b[a-z]+\d\w*") >= 2)
    for corpus in [real("en_catalogue"), real("en_catalogue", "en"), loaded(with_codes), loaded(titles[-300:])]:
        assert languages(corpus) == ["en"]
        check(corpus, "and for with", "sony canon lcd black samsung panasonic lg")
        assert set(corpus.stop_words()) <= set(profile("en").closed_words)


@pytest.mark.parametrize("variety", ["hun_Latn", "spa_Latn"])
def test_english_quotations_bring_no_word(loaded, translated, variety):
    corpus = loaded(pl.concat([translated(variety), pl.Series(QUOTATIONS)]))
    assert all(frequencies(corpus)[word] >= 5 for word in ["jim", "and", "on"])
    check(corpus, "", "jim and on the")


def test_a_lone_letter_is_not_listed(data, loaded):
    check(loaded(data / "corpora" / "en_rustbook"), "a i", "o")


def test_greek_capitals(loaded):
    assert cleaned(loaded(["λέξη"], lang="el"), "ΑΛΛΑ ΟΤΑΝ ΕΙΝΑΙ ΠΟΤΕ ΔΙΚΗ") == "ΠΟΤΕ ΔΙΚΗ"


def test_no_syllable_is_cut_out_of_a_vietnamese_word(loaded):
    corpus, text = loaded(["xin chào"], lang="vi"), "Tuy nhiên, của cải là của tôi"
    assert cleaned(corpus, text) == "Tuy nhiên, của cải"
    assert corpus.analyzer()(text) == ["tuy", "nhiên", "của", "cải"]


@pytest.mark.parametrize(
    ("given", "tag"),
    [
        *[("iw", "he"), ("in", "id"), ("jw", "jv"), ("mo", "ro"), ("tur", "tr"), ("pt_BR", "pt"), ("uz-Latn", "uz")],
        *[("SR-cyrl", "sr-Cyrl"), ("zh-Hant-TW", "zh-Hant"), ("uz-Cyrl", "uz-Cyrl"), ("xyz", "xyz")],
    ],
)
def test_tags(given, tag):
    assert language_tag(given) == tag


@pytest.mark.parametrize("tag", ["uz-Cyrl", "kk-Latn"])
def test_another_script_never_gets_the_usual_ones_list(loaded, caplog, tag):
    assert loaded(["сўз söz"], lang=tag).stop_words() == []
    assert re.search(r"no profile for \w+ in (Cyrillic|Latin) script", caplog.text)
    with pytest.raises(UsageError, match=rf"no ready list for .* script, only for {code_of(tag)}-"):
        stopsql.stop_words(lang=tag)


@pytest.mark.parametrize(
    ("tag", "listed", "unlisted"),
    [
        ("ta", "மற்றும் ஒரு", "இல்லை"),
        ("en", "the whom", "not said"),
        ("hi-Latn", "hai aur", "nahi है"),
        ("sr", "је je", "не ne"),
        ("sr-Cyrl", "је", "je не"),
        ("tpi", "bilong long", "no"),
    ],
)
def test_ready_lists(tag, listed, unlisted):
    found = stopsql.stop_words(lang=tag)
    assert set(listed.split()) <= set(found)
    assert not set(unlisted.split()) & set(found)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("to", sorted(set(TARGETS) - {"json", "opensearch"}))
def test_a_ready_list_goes_to_every_target(cli, to):
    assert cli("export", "--lang", "tr", "--to", to, "-o", "list.stop").code == 0
    assert to in ("parquet", "xlsx") or "için" in Path("list.stop").read_text()
    assert to != "meilisearch" or "İçin" in json.loads(Path("list.stop").read_text())
    assert to != "txt" or cli("export", "--lang", "tr", "-o", "list.stop", "--check").code == 0
    assert not Path("stopsql.duckdb").exists()


def test_a_ready_list_is_in_order_of_frequency_and_takes_only_top(cli):
    assert cli("export", "--lang", "en", "--top", "3").out.split() == ["the", "to", "of"]
    cli("export", "--lang", "en", "--for", "topics").fails_with("takes only --top", code=2)
    cli("export", "--lang", "xyz").fails_with("no ready list for xyz", code=2)


def test_every_language_has_negations_and_function_words():
    table = evidence("translations", None)
    assert set(table["language"]) == set(filter(has_translations, known()))
    counts = table.group_by("language").agg(pl.sum("is_negation"), sure=(pl.col("log_odds") > 1).sum())
    assert counts["is_negation"].min() >= 1
    assert counts["sure"].min() >= 10
    profiled = sorted(path.stem for path in FOLDER.glob("*.toml"))
    assert len(profiled) >= 120
    for tag in profiled:
        assert code_of(tag) in map(code_of, known())
        assert profile(tag).negations
        assert profile(tag).closed_words


def test_the_manual_says_what_each_language_has():
    rows = re.findall(r"(?m)^\| [^|]+ \| \d+ \| (.*) \|$", (ROOT / "docs" / "languages.md").read_text())
    with (ROOT / "data" / "languages.csv").open() as file:
        tags = [row["tag"] for row in csv.DictReader(file)]
    assert sorted(tag for row in rows for tag in re.findall(r"`([\w-]+)`", row)) == sorted(tags)


@pytest.mark.slow
def test_the_shipped_tables_are_small_and_are_what_the_script_makes(data):
    assert sum(path.stat().st_size for path in EVIDENCE.iterdir()) < 8_000_000
    fit_evidence.write(lexicon.lexicon(data / "treebanks"), Path("made.parquet"))
    assert pl.read_parquet("made.parquet").equals(evidence("lexicon", None))
    texts = sentences.sentences(data / "translations")
    words = {tag: sentences.words_of(texts.filter(language=tag), tag) for tag in ["ig", "ta", "yo"]}
    made = markers.markers(words, data / "treebanks").filter(language="ta").drop("variety")
    assert made.equals(evidence("markers", ("ta",)).drop("variety"))

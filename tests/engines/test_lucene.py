"""Solr and OpenSearch: their stock analyzers, and the printed steps that only they have."""

import json
import re
from urllib.parse import urlencode

import polars as pl
import pytest
from engines.cases import started
from helpers import write
from search import OpenSearch, Solr, exported

from stopsql.exports import lucene, stock
from stopsql.text.languages import known
from stopsql.text.profiles import profile

CODES = {profile(tag).stemmer: tag for tag in sorted(known(), key=len, reverse=True)}
CODES |= {"norwegian": "no", "indonesian": "id"}


@pytest.fixture(scope="module")
def texts(data):
    """Real sentences, by the names that stock.py gives their languages."""
    sentences = pl.read_parquet(data / "translations" / "sib.parquet")

    def of(language):
        tag = CODES.get(language, language)
        variety = known()[tag].translations.split()[0]
        return " ".join(sentences.filter(variety=variety)["text"].head(40)) + " ştiinţă ١٢ ＡＢ fiets kind n-athair"

    return of


def test_opensearch_gets_its_own_analyzers(texts):
    names = {"bg": "bulgarian", "bn": "bengali", "ckb": "sorani", "fa": "persian", "gl": "galician", "lv": "latvian"}
    names |= {"th": "thai", "ja": "cjk", "ko": "cjk", "zh": "cjk", None: "standard"}
    names = {
        key: names.get(key, key) for key in stock.OPENSEARCH if key not in ("nepali", "serbian", "tamil", "yiddish")
    }
    with started(OpenSearch) as engine:
        analyzers = {f"own_{name}": {"type": name, "stopwords": "_none_"} for name in names.values()}
        engine.call("PUT", f"/{engine.name}", {"settings": {"analysis": {"analyzer": analyzers}}})

        def tokens(text, **chain):
            answer = engine.call("POST", f"/{engine.name}/_analyze", chain | {"text": text})
            return [one["token"] for one in answer["tokens"]]

        for language, own in stock.OPENSEARCH.items():
            text = texts(language or "sw")
            ours = tokens(text, char_filter=own.char_filters, tokenizer=own.tokenizer, filter=own.before + own.after)
            if language in names:
                assert ours == tokens(text, analyzer=f"own_{names[language]}") != [], language
            else:
                assert ours != tokens(text, analyzer="own_standard"), language


def test_solr_gets_its_own_field_types(texts):
    with started(Solr) as engine:
        types = [
            {"name": f"our_{language}", "class": "solr.TextField"}
            | {f"{role}Analyzer": chain for role, chain in lucene.analyzers(own, "stopwords.txt", False).items()}
            for language, own in stock.SOLR.items()
        ]
        engine.call("POST", f"/solr/{engine.name}/schema", {"add-field-type": types})
        schema = engine.call("GET", f"/solr/{engine.name}/schema/fieldtypes")["fieldTypes"]
        names = {"czech": "cz", "norwegian": "no", "zh": "cjk", None: "general"}
        stocked = {language: f"text_{names.get(language, CODES.get(language, language))}" for language in stock.SOLR}
        theirs = {one["name"] for one in schema if re.fullmatch("text_(..|cjk|general)", one["name"])} - {"text_ws"}
        assert theirs <= set(stocked.values())

        def tokens(field_type, text):
            asked = urlencode({"analysis.fieldtype": field_type, "analysis.fieldvalue": text[:600] + text[-50:]})
            answer = engine.call("GET", f"/solr/{engine.name}/analysis/field?{asked}&json.nl=flat")
            return {(one["start"], one["text"]) for one in answer["analysis"]["field_types"][field_type]["index"][-1]}

        for language, name in stocked.items():
            if name in theirs:
                text = texts(language or "sw")
                assert set() < tokens(name, text) <= tokens(f"our_{language}", text), language


@pytest.mark.parametrize("kind", [OpenSearch, Solr])
@pytest.mark.parametrize(
    ("code", "text", "query", "stop_word"),
    [
        ("ar", "المكتبات", "إلى مكتبة", "في"),
        ("fr", "l'eau des chevaux", "Qu’il cheval d'une eau", "dans"),
        ("tr", "kitaplar", "İçin kitap", "ve"),
        ("th", "โรงเรียน", "และโรงเรียน", "และ"),
        ("zh", "图书馆", "我们 图书馆", "我们"),
        ("pa", "ਪਿੰਡ", "ਪਿੰਡ ਵਿੱਚ", "ਅਤੇ"),
    ],
)
def test_other_languages(corpus, kind, code, text, query, stop_word):
    with started(kind) as engine:
        engine.ours(corpus, lang=code)
        engine.add([text, stop_word])
        assert engine.search([query, stop_word], all_words=True) == [[0], [1]]
        assert ("no stock stemmer" in engine.printed) == (code in ("th", "zh", "pa"))


def test_solr_segments_a_script_that_it_has_no_field_type_for(corpus):
    with started(Solr) as engine:
        engine.ours(corpus, lang="km")
        assert "SOLR_MODULES=analysis-extras" in engine.printed  # as .ci/engines starts it
        engine.add(["ខ្ញុំទៅសាលារៀន"])
        assert engine.find("សាលារៀន") == [0]


def test_lucenes_chains_work_in_a_schema(sample):
    with started(Solr) as engine:
        printed = exported(sample("en"), "lucene", engine.conf / "stop.txt")
        added = re.search("(?s)<fieldType.*</fieldType>", printed)[0] + '<field name="body" type="stopsql"/>'
        schema = engine.conf / "managed-schema.xml"
        write(schema, schema.read_text().replace("</schema>", f"{added}</schema>"))
        engine.call("GET", f"/solr/admin/cores?action=RELOAD&core={engine.name}")
        engine.add(["a microwave", "the oven"])
        assert engine.search(["the microwaves", "the"]) == [[0], [1]]


def test_solr_finds_a_phrase_of_stop_words(sample):
    with started(Solr) as engine:
        engine.ours(sample("en"))
        engine.add(["to be or not to be", "be not or to be to"])
        for more, found in [("", ["0", "1"]), ("&stopwords=false", ["0"])]:
            engine.printed = engine.printed.replace("defType=edismax", f"defType=edismax{more}")
            answer = json.loads(engine.follow("To search", CORE=engine.name, QUERY='"to be or not to be"'))
            assert sorted(document["id"] for document in answer["response"]["docs"]) == found


def test_an_index_with_another_analyzer_is_copied(sample):
    with started(OpenSearch) as old, started(OpenSearch) as new:
        old.add(["the cats"])
        new.ours(sample("en"))
        new.follow("A field cannot change", OLD=old.name, INDEX=new.name)
        assert (old.find("a cat"), new.find("a cat")) == ([], [0])


def test_a_smaller_index_gets_the_new_list(sample):
    with started(OpenSearch) as engine:
        engine.ours(corpus := sample("en"), smaller_index=True)
        engine.add(["the cat"])
        corpus.mark("the", "keep")
        engine.ours(corpus, "To update", smaller_index=True)
        assert engine.find("the") == [0]

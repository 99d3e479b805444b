"""Solr and OpenSearch, set up exactly as the printed steps say."""

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import pytest
from engines.cases import ENDS, JOINED, Case, Server, follow, in_languages, setting, steps
from helpers import write

PHRASES = ["to be or not to be", "be not or to be to"]


class Solr:
    def __init__(self, cli, monkeypatch):
        self.cli, self.call, self.core = cli, Server("SOLR", 8983, monkeypatch), f"core{uuid4().hex}"
        folder = Path(setting("SOLR_HOME"), self.core)
        self.conf = Path(shutil.copytree(folder.parent / "configsets/_default/conf", folder / "conf"))
        self.schema = (self.conf / "managed-schema.xml").read_text()
        subprocess.check_call(["chmod", "-R", "a+rwX", folder])
        self.call(f"/solr/admin/cores?action=CREATE&name={self.core}")

    def install(self, with_grams=False):
        printed = self.cli("export", "--to", "solr", "-o", "stop.txt").err
        field_type = re.search("(?s)<fieldType.*</fieldType>", printed)[0]
        if with_grams:
            field_type = field_type.replace(*re.search(r"replace (\w+) with (\w+)", printed).groups())
        follow(steps(printed, "Copy it"), CONF=self.conf)
        field = f'<field name="body" {re.search("give text fields (type=.*?). ", printed)[1]}/>'
        write(self.conf / "managed-schema.xml", self.schema.replace("</schema>", f"{field_type}{field}</schema>"))
        follow(steps(printed, "Reload the core"), CORE=self.core)
        return printed

    def update(self, texts):
        self.install()
        self.add(texts)

    def add(self, texts):
        self.call(f"/solr/{self.core}/update?commit=true", [{"id": n, "body": text} for n, text in enumerate(texts)])

    def tokens(self, text):
        """As they are indexed."""
        self.add([text])
        terms = self.call(f"/solr/{self.core}/terms?terms.fl=body&terms.limit=-1&terms.ttf=true&json.nl=map")
        return [term for term, counts in terms["terms"]["body"].items() for _ in range(counts["ttf"])]

    def find(self, query):
        found = self.call(f"/solr/{self.core}/select?df=body&q.op=AND&q={quote(query)}")["response"]["docs"]
        return sorted(int(document["id"]) for document in found)


class OpenSearch:
    def __init__(self, cli, monkeypatch):
        self.cli, self.call, self.index = cli, Server("OPENSEARCH", 9200, monkeypatch), f"index{uuid4().hex}"

    def follow(self, heading, **placeholders):
        follow(steps(self.printed, heading), INDEX=self.index, FIELD="body", **placeholders)

    def export(self):
        self.printed = self.cli("export", "--to", "opensearch", "-o", "stop.json").err

    def install(self, with_grams=False):
        self.export()
        if with_grams:
            self.follow("To keep phrases")
        self.follow("For a new index")

    def update(self, texts):
        self.export()
        self.follow("To update the list")

    def add(self, texts):
        for number, text in enumerate(texts):
            self.call(f"/{self.index}/_doc/{number}?refresh", {"body": text}, "PUT")

    def tokens(self, text):
        self.add([text])
        terms = self.call(f"/{self.index}/_termvectors/0?fields=body")["term_vectors"]["body"]["terms"]
        return [term for term, counts in terms.items() for _ in range(counts["term_freq"])]

    def find(self, query):
        asked = {"query_string": {"query": query, "default_field": "body", "default_operator": "and"}}
        return sorted(int(hit["_id"]) for hit in self.call(f"/{self.index}/_search", {"query": asked})["hits"]["hits"])


@pytest.fixture(params=[Solr, OpenSearch])
def engine(request, cli, monkeypatch):
    return request.param(cli, monkeypatch)


@in_languages("fr", "tr")
def test_real_text_loses_its_stop_words_and_no_others(case, engine):
    engine.install()
    tokens = engine.tokens(case.text)
    case.check(tokens, at_least=0.99, keeps_acronyms=True)
    assert case.code != "fr" or "nʼ" in tokens  # a negation, which is not listed


@pytest.mark.parametrize("case", ["th", "ja", "zh"], indirect=True)
def test_solr_segments_unspaced_scripts(case, cli, monkeypatch):
    solr = Solr(cli, monkeypatch)
    assert "SOLR_MODULES=analysis-extras" in solr.install()  # as .ci/engines starts it
    case.check(solr.tokens(case.text), at_least=0.9, keeps_acronyms=True)


@pytest.mark.parametrize("code", ENDS)
def test_the_chain_cuts_as_we_do(corpus, engine, code):
    text = f"{JOINED} {ENDS[code]} bbc.co.uk @the_old_mill it&#39;s<br />won\u00ad\nderful"
    corpus.load([text], lang=code, corpus_only=True)
    corpus.mark([corpus.tokenizer()(ENDS[code])[0], "e.g."], "stop")
    engine.install()
    expected = Counter(corpus.analyzer()(text.replace(".The", ". The")))
    assert Case(code, corpus, text, set()).terms(engine.tokens(text)) == expected


def test_lucene_gets_the_chain_that_works_in_solr(sample, cli):
    sample("en")
    chains = [
        re.findall("<(?:charFilter|tokenizer|filter) .*", cli("export", "--to", to).err) for to in ("lucene", "solr")
    ]
    assert chains[0] == chains[1] != []


def test_elisions_go_and_their_letters_stay(corpus, engine):
    corpus.load([text := "C’est l'eau d'ici, avec la vitamine C, le plan D et un L"], lang="fr")
    corpus.mark(["c", "d", "l"], "keep")
    corpus.mark("ici", "stop")
    engine.install()
    assert sorted(engine.tokens(text)) == ["c", "d", "eau", "l", "plan", "vitamine"]


def test_acronyms_are_indexed(sample, engine):
    sample("en")
    engine.install()
    engine.add(["IT jobs", "it jobs", "new WHO guidelines", "guidelines for the WHO", "THE MAN WHO SOLD IT", "WHO"])
    assert engine.find("IT") == [0]
    assert engine.find("WHO") == [2, 3, 5]
    assert engine.find('"WHO guidelines"') == [2]


def test_an_index_that_exists_gets_the_new_list(sample, engine):
    corpus, texts = sample("en"), ["the cat", "a dog"]
    engine.install()
    engine.add(texts)
    assert (engine.find("the"), engine.find("dog")) == ([], [1])
    corpus.mark("the", "keep")
    corpus.mark("dog", "stop")
    engine.update(texts)
    assert (engine.find("the"), engine.find("dog")) == ([0], [])


def test_an_index_with_another_analyzer_is_copied(sample, cli, monkeypatch):
    sample("en")
    old, new = OpenSearch(cli, monkeypatch), OpenSearch(cli, monkeypatch)
    old.add(["the cat"])
    new.install()
    new.follow("A field cannot change", OLD=old.index)
    assert (old.find("the"), new.find("the"), new.find("cat")) == ([0], [], [0])


@pytest.mark.parametrize(("with_grams", "found"), [(False, []), (True, [0])])
def test_common_grams_keep_a_phrase_of_stop_words(sample, engine, with_grams, found):
    sample("en").mark("not", "stop")
    engine.install(with_grams)
    engine.add(PHRASES)
    assert engine.find(f'"{PHRASES[0]}"') == found

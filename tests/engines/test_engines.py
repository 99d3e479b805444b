"""Exports, put into the real engines exactly as their printed instructions say."""

import json
import os
import re
import shlex
import shutil
import subprocess
import time
import urllib.request
import warnings
from collections import Counter
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from xml.etree import ElementTree

import polars as pl
import pytest
from helpers import missing, write
from sklearn.feature_extraction.text import CountVectorizer

from stopsql import Corpus
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

HERE = Path(__file__).parent
CORPORA = {"ar": "ar_ant", "pa": "pa_indicnlp_news", "hi": "hi_bbc", "en": "en_bbc"}
AWKWARD = {
    "ar": "إِلَى إلـى \u200fفي\u200f و2010",
    "pa": "\u0a36\u0a41\u0a30\u0a42 \u0a38\u0a3c\u0a41\u0a30\u0a42",
    "hi": "\u0958ुछ क\u093cुछ",
    "en": "Isn’t isn't THE",
    "fr": "L’eau qu'il",
    "tr": "İÇİN İçin",
}


@dataclass
class Case:
    code: str
    corpus: Corpus
    text: str
    listed: set

    def terms(self, tokens):
        return Counter(Tokenizer(Settings(self.code)).normalise(pl.Series(tokens, dtype=pl.String)).drop_nulls())

    def check(self, tokens, at_least=0.97):
        """No listed term is left, and the other words are, but for those that the engine cuts its own way."""
        found = self.terms(tokens)
        assert {term: found[term] for term in self.listed if found[term]} == {}
        # Once text is lower-cased, bbc.co.uk cannot be told from a sentence's end.
        words = (term for term in self.corpus.tokenizer()(self.text) if not re.search(r"\w\w[.:]", term))
        others = Counter(term for term in words if term not in self.listed)
        assert (found & others).total() >= at_least * others.total()

    def stop_fragments(self, cli, target):
        """Does as the export's warning says, where an engine cuts a listed word into other words."""
        if fragments := re.search("unless marked stop: (.*)", cli("export", "--to", target).err):
            self.corpus.mark(fragments[1].split(), "stop")
            self.listed |= set(fragments[1].split())

    def check_against(self, tokens, unfiltered, also_gone=()):
        self.check(tokens)
        gone = self.terms(unfiltered) - self.terms(tokens)
        assert gone.keys() - set(also_gone) <= self.listed
        assert gone.total() > len(unfiltered) / 10


@pytest.fixture
def case(data, real, corpus, request):
    code = request.param
    name = (CORPORA | {"fr": "fr_masakhanews", "tr": "tr_ttc3600"})[code]
    articles = pl.read_parquet(data / "corpora" / f"{name}.parquet")["text"]
    texts = [*articles.gather_every(len(articles) // 100), AWKWARD[code]]
    corpus.load(texts, lang=code)
    corpus.mark(corpus.tokenizer()(AWKWARD[code]), "stop")
    return Case(code, corpus, "\n".join(texts), set(corpus.stop_words()))


def in_languages(*more):
    return pytest.mark.parametrize("case", [*CORPORA, *more], indirect=True)


def java(program, *arguments):
    jars = glob("/usr/share/java/lucene-core-8*.jar") + glob("/usr/share/java/lucene-analyzers-common-8*.jar")
    if not (jars and shutil.which("javac")):
        missing("needs a JDK and Debian's liblucene8-java")
    classes = os.pathsep.join(jars)
    return subprocess.check_output(["java", "-cp", classes, HERE / program, *arguments], encoding="utf-8").split("\n")


@in_languages("fr", "tr")
def test_lucene(case, cli):
    chain = cli("export", "--to", "lucene", "-o", "stop.txt").err.partition(":\n")[2]
    write("text", case.text)
    tokens = java("Analyze.java", write("with.xml", chain), "text")
    unfiltered = java("Analyze.java", write("without.xml", re.sub(".*StopFilter.*", "", chain)), "text")
    case.check_against(tokens, unfiltered, also_gone=[term.rstrip("'") for term in case.listed])
    assert case.code != "fr" or "n" in tokens  # of n', which is a negation and not listed


JOINED = 'the U.S. e.g. Ph.D. ended.The snake_case _so_ col·lecció EU:n ע"י ինչո՞ւ അവന്\u200d है.वह 1.8m'
ENDS = {"en": "the cat", "nl": "'t 'toen' T-shirt ’t", "uz": "bog‘ bog o‘z ‘uy’"}


@pytest.mark.parametrize("code", ENDS)
def test_lucene_cuts_as_we_do(corpus, cli, code):
    text = f"{JOINED} {ENDS[code]} bbc.co.uk @the_old_mill it&#39;s<br />won\u00ad\nderful"
    corpus.load([text], lang=code, corpus_only=True)
    corpus.mark([corpus.tokenizer()(ENDS[code])[0], "e.g."], "stop")
    chain = cli("export", "--to", "lucene", "-o", "stop.txt").err.partition("after it:\n")[2]
    tokens = java("Analyze.java", write("chain.xml", chain), write("text", text))
    assert Case(code, corpus, text, set()).terms(tokens) == Counter(corpus.analyzer()(text.replace(".The", ". The")))


@pytest.mark.parametrize("code", ENDS)
@pytest.mark.parametrize("target", ["sklearn", "mallet"])
def test_the_token_patterns_cut_as_we_do(corpus, cli, code, target):
    text = f"{JOINED} {ENDS[code]}".replace("Ph.D.", "").replace("EU:n", "")  # which only capitals tell from two words
    corpus.load([text], lang=code, corpus_only=True)
    outcome = cli("export", "--to", target)
    if target == "sklearn":
        tokens = re.findall(json.loads(outcome.out)["token_pattern"], text.lower())
    else:
        pattern = shlex.split(outcome.err.partition("Import with:\n")[2])[-1]
        tokens = java("Matches.java", write("pattern", pattern), write("text", text))
    assert Case(code, corpus, text, set()).terms(tokens) == Counter(corpus.tokenizer()(text))


@pytest.mark.parametrize("case", ["ar", "fr", "tr"], indirect=True)
def test_elasticsearch_gets_the_chain_that_works_in_lucene(case, cli):
    chain = ElementTree.fromstring(cli("export", "--to", "solr", "-o", "stop.txt").err.partition(":\n")[2])
    analysis = json.loads(cli("export", "--to", "elasticsearch").out)["settings"]["analysis"]
    (analyzer,) = analysis["analyzer"].values()
    filters = [analysis["filter"][name] for name in analyzer["filter"]]
    (html_strip, *patterns), (solr_html_strip, *steps) = analyzer["char_filter"], chain.findall("charFilter")
    assert (html_strip, solr_html_strip.get("class")) == ("html_strip", "solr.HTMLStripCharFilterFactory")
    assert [analysis["char_filter"][name]["pattern"] for name in patterns] == [step.get("pattern") for step in steps]
    assert [step.get("language", "") + step["type"] for step in filters] == [
        step.get("class").lower().removeprefix("solr.").removesuffix("filterfactory")
        for step in chain.findall("filter")
    ]
    assert filters[-1]["stopwords"] == Path("stop.txt").read_text().splitlines()


@in_languages("fr")
def test_mallets_pattern_in_java(case, cli):
    pattern = shlex.split(cli("export", "--to", "mallet", "-o", "stop.txt").err.partition(":\n")[2])[-1]
    stop_words = set(Path("stop.txt").read_text().split())
    tokens = java("Matches.java", write("pattern", pattern), write("text", case.text))
    case.check([token for token in tokens if token not in stop_words], at_least=1)


def psql(script):
    command = ["psql", os.environ["STOPSQL_TEST_POSTGRES"], "-XqAt", "-v", "ON_ERROR_STOP=1"]
    return subprocess.check_output(command, input=script, encoding="utf-8").splitlines()


@in_languages()
def test_postgres(case, cli):
    if "STOPSQL_TEST_POSTGRES" not in os.environ:
        missing("needs a PostgreSQL server on this machine, named in STOPSQL_TEST_POSTGRES")
    case.stop_fragments(cli, "postgres")
    cli("export", "--to", "postgres", "-o", "Ar-News")
    (shared,) = psql("select setting from pg_config where name = 'SHAREDIR'")
    installed = Path(shutil.copy("ar_news.stop", Path(shared, "tsearch_data")))
    lexemes = (
        "select unnest(lexemes) from ts_debug('{}', $text$" + case.text.replace("{", "").replace("}", "") + "$text$);"
    )
    try:
        tokens = psql("begin;" + Path("ar_news.sql").read_text() + lexemes.format("ar_news") + "rollback;")
    finally:
        installed.unlink()
    fragments = [part for term in case.listed for part in term.split("'")]
    case.check_against(tokens, psql(lexemes.format("simple")), also_gone=fragments)
    assert not set(fragments) & set(tokens)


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


@in_languages()
def test_spacy(case, cli):
    try:
        import spacy
    except ImportError:
        missing("needs spaCy")
    nlp = spacy.blank("xx" if case.code == "pa" else case.code)
    unfiltered = [token.text for token in nlp(case.text)]
    usage = cli("export", "--to", "spacy", "-o", "stop.json").err.partition(":\n")[2]
    exec(usage, {"json": json, "spacy": spacy, "nlp": nlp})
    tokens = list(nlp(case.text))
    case.check([token.text for token in tokens if not token.is_stop], at_least=0.9)
    assert case.terms([token.text for token in tokens if token.is_stop]).keys() <= case.listed
    assert len(tokens) > 0.98 * len(unfiltered)


def other_duckdb(variable, program, *arguments):
    if variable not in os.environ:
        missing(f"needs another DuckDB's Python, named in {variable}")
    return json.loads(subprocess.check_output([os.environ[variable], "-c", program, *map(str, arguments)]))


FULL_TEXT_SEARCH = """
import duckdb, duckdb_extension_fts, json, pathlib, sys
db = duckdb.connect()
db.load_extension(str(next(pathlib.Path(duckdb_extension_fts.__path__[0]).rglob("fts.duckdb_extension"))))
db.execute("create table articles as select 1 as id, content as body from read_text('text')")
db.execute(open("stop.sql", encoding="utf-8").read())
db.execute(sys.argv[1].replace("'TABLE', 'ID', 'TEXT'", "'articles', 'id', 'body'"))
terms = db.sql("select term from fts_main_articles.terms join fts_main_articles.dict using (termid)")
print(json.dumps([term for term, in terms.fetchall()]))
"""


@in_languages()
def test_duckdb_full_text_search(case, cli):
    pragma = cli("export", "--to", "duckdb", "-o", "stop.sql").err.splitlines()[-1]
    write("text", case.text)
    case.check(other_duckdb("STOPSQL_TEST_FTS_PYTHON", FULL_TEXT_SEARCH, pragma))


OLD_CLIENT = """
import duckdb, json, sys
assert duckdb.__version__ == "1.4.0"
db = duckdb.connect(sys.argv[1], read_only=True, config={"autoload_known_extensions": False})
print(json.dumps([db.execute(sql).fetchall() for sql in sys.argv[2:]]))
"""


def test_the_file_works_in_duckdb_1_4(sample):
    corpus = sample("ar")
    corpus.mark("في", "keep")
    relations = "documents tokens term_forms doc_terms term_stats ranking decisions stop_list verdicts labels".split()  # noqa: SIM905
    queries = [f"from {name} order by all" for name in relations]
    queries += [corpus.rank_sql(20, method) for method in ("puri", "chi2", "sampling", "dispersion")]
    for sql, rows in zip(
        queries, other_duckdb("STOPSQL_TEST_OLD_PYTHON", OLD_CLIENT, corpus.path, *queries), strict=True
    ):
        assert rows == list(map(list, corpus.query(sql).rows())), sql


def meilisearch(method, path, body):
    address = os.environ["STOPSQL_TEST_MEILISEARCH"]
    request = urllib.request.Request(address + path, body, {"Content-Type": "application/json"}, method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        answer = json.load(response)
    for _ in range(600 if "taskUid" in answer else 0):
        if (status := meilisearch("GET", f"/tasks/{answer['taskUid']}", None)["status"]) == "succeeded":
            break
        assert status != "failed"
        time.sleep(0.05)
    return answer


@in_languages()
def test_meilisearch(case, cli):
    """Each spelling is a document. Stopped, it is not indexed, so a search for it finds nothing."""
    if "STOPSQL_TEST_MEILISEARCH" not in os.environ:
        missing("needs a Meilisearch server on this machine, named in STOPSQL_TEST_MEILISEARCH")
    case.stop_fragments(cli, "meilisearch")
    forms = case.corpus.query("select form, term from term_forms order by frequency desc, form")
    is_listed = pl.col("term").is_in(case.listed)
    forms = pl.concat([forms.filter(is_listed), forms.filter(~is_listed, pl.col("term").str.len_chars() > 3).head(60)])
    index = f"/indexes/{case.code}{os.getpid()}"
    meilisearch("PATCH", f"{index}/settings", b'{"searchableAttributes": ["text"], "filterableAttributes": ["id"]}')
    meilisearch("PUT", f"{index}/settings/stop-words", case.corpus.export_text("meilisearch").encode())
    documents = [{"id": number, "text": form} for number, form in enumerate(forms["form"])]
    meilisearch("POST", f"{index}/documents", json.dumps(documents).encode())

    def is_indexed(number, form):
        # A query of stop words alone finds everything, so only a document that is singled out counts.
        hits = meilisearch("POST", f"{index}/search", json.dumps({"q": f"{form} ", "limit": 1000}).encode())["hits"]
        return number in [hit["id"] for hit in hits] and len(hits) < len(documents)

    indexed = {term for number, (form, term) in enumerate(forms.iter_rows()) if is_indexed(number, form)}
    lost = {"الأحد"} if case.code == "ar" else set()
    assert indexed == set(forms["term"]) - case.listed - lost
    assert all(word in cli("export", "--to", "meilisearch").err.partition("drops them too")[2] for word in lost)

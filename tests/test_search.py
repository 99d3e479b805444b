"""The list for search, query logs, and the printed steps, as far as they need no engine."""

import base64
import json
import pickle
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from helpers import write
from search import paste, steps

from stopsql import stop_words


def held_back(corpus):
    return set(corpus.stop_words()) - set(corpus.stop_words(purpose="search"))


@pytest.mark.slow
def test_a_manuals_keywords_stay_searchable(corpus, data, cli):
    corpus.load(data / "corpora" / "en_rustbook")
    assert {"while", "else", "for", "if"} <= (held := held_back(corpus))
    assert not held & {"the", "a", "of", "is", "to"}
    assert "it has 39 in code marks" in cli("why", "else").out
    assert "for search" not in cli("why", "the").out


@pytest.mark.parametrize("name", ["en_bbc", "en_cranfield"])
def test_plain_prose_has_no_such_subjects(real, name):
    assert {"while", "else", "for", "if"} <= set(real(name).stop_words(purpose="search"))


@pytest.mark.slow
def test_each_way_to_name_a_word(corpus, cli):
    named = 'Use `else` here. Rows that EXCEPT drops. Take vitamin A now. He said "when" twice. <h2>Until</h2>\n'
    shouted = "THE END OF IT ALL\nA dog ran, and I ran. Then I sat, except for a fig, a cat, a hen, except now.\n"
    corpus.load([f"{named}{shouted}The unless block runs. {'red fig ' * 300} {n}" for n in range(4)], lang="en")
    assert held_back(corpus) == {"else", "except", "a", "when", "until", "unless"}
    corpus.report("report.html", purpose="search")
    assert "which a list for search keeps" in Path("report.html").read_text()
    corpus.mark("else", "stop")
    assert "else" not in held_back(corpus)
    assert "for search" not in cli("why", "else").out

    def has_except(*options):
        return "\nexcept\n" in cli("export", *options).out

    assert not has_except("--to", "solr")
    assert has_except("--to", "solr", "--for", "general")
    assert has_except()


def test_a_query_log_keeps_the_words_that_it_needs(sample, cli):
    corpus = sample("en")
    corpus.mark("it", "stop")
    queries = ["The Who", "The Who", "to be or not to be", "the 100", "the price of bread", "it", "bread", "?"]
    write("log.csv", "query,count\n" + "".join(f"{query},1\n" for query in queries))
    outcome = cli("export", "--queries", "log.csv", "--to", "solr")
    assert set(corpus.export_text("solr").split()) - set(outcome.out.split()) == {"who", "or"}
    assert "  who: the who\n" in outcome.err
    assert "  it → (nothing)\n" in outcome.err
    assert "  the price of bread → price bread\n" in outcome.err
    assert corpus.export_text("solr", queries=queries) == outcome.out
    cli("export", "--queries", "log.csv", "-o", "log.csv").fails_with("is a source", code=2)


def test_a_ready_list_takes_queries(corpus):
    assert set(stop_words(lang="en")) - set(corpus.export(lang="en", to="solr", queries=["the who"])["term"]) == {"who"}


def test_queries_need_no_extra_and_come_first(sample):
    sample("en")
    write("log.txt", "in ear\nthe who\n")
    program = """
import sys
sys.modules.update(dict.fromkeys(["Stemmer", "scipy", "sklearn", "bm25s", "ir_measures"]))
from stopsql.cli import run
sys.exit(run(["evaluate", "--queries", "log.txt"]) or run(["export", "--queries", "log.txt"]))"""
    shown = subprocess.check_output([sys.executable, "-c", program], stderr=subprocess.STDOUT, encoding="utf-8")
    assert shown.startswith("default changes 2 queries. The worst come first:\n  2: the who → (nothing)\n")
    assert "queries_emptied" in shown
    assert "pip install '.[evaluate]'" in shown


def test_queries_from_python(corpus, caplog):
    corpus.load(["in ear phones"], lang="en")
    corpus.evaluate(queries=["in ear"])
    assert "1: in ear → ear" in caplog.text


def test_the_analyzer_for_search_removes_only_stop_words(sample):
    analyzer = pickle.loads(pickle.dumps(sample("en").analyzer(purpose="search")))
    assert analyzer("the iPhone 13 case, error 404") == ["iphone", "13", "case", "error", "404"]
    assert analyzer("C++ vs C#, in 3.14 or 2.5mm") == ["c++", "c#", "3.14", "2.5mm"]
    assert analyzer("Mail Ann@example.org on a+b") == ["mail", "ann@example.org", "b"]


def test_an_analyzer_works_in_a_forked_child():
    program = """
import multiprocessing, stopsql
corpus = stopsql.Corpus(":memory:")
corpus.load(["nhà của tôi"], lang="vi")
analyzer, texts = corpus.analyzer(), ["Của cải là của Ông Nam", "Xe 2 bánh"]
analyzer("Một cây")
with multiprocessing.get_context("fork").Pool(1) as pool:
    found = pool.map_async(analyzer, texts).get(30)
assert found == list(map(analyzer, texts)) and found[0][:2] == ["của", "cải"], found
# polars hangs only at times, so see that it is not called at all.
import pickle, sys
calls = []
sys.setprofile(lambda frame, *_: calls.append(frame.f_code.co_filename))
pickle.loads(pickle.dumps(analyzer))("Đường phố")
sys.setprofile(None)
assert not [file for file in calls if "polars" in file]"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=90)


@pytest.fixture
def secure_server():
    """Stands in for a server with TLS and a login, and records the requests."""
    certify = "openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out ca.pem -subj /CN=test"
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], check=True, capture_output=True)
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_PUT(self):
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            requests.append((self.path, self.headers["Authorization"], body))
            self.send_response(200)
            self.send_header("Content-Length", "0")
            self.end_headers()

        do_GET = do_POST = do_PUT

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("ca.pem", "key.pem")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield {"SEARCH_URL": f"https://127.0.0.1:{server.server_port}", "CURL_CA_BUNDLE": "ca.pem"}, requests
        server.shutdown()


@pytest.mark.parametrize(
    ("target", "headings"),
    [
        ("elasticsearch", ["For a new", "A field cannot", "To update"]),
        ("solr", ["For a new", "To update", "To search"]),
        ("meilisearch", ["Send it"]),
    ],
)
def test_the_steps_take_the_address_and_login_from_variables(sample, cli, secure_server, target, headings):
    sample("en")
    (variables, requests), secret, file = secure_server, "ann:pa ss'$x", "-it's $(a) list"
    Path("conf").mkdir()
    printed = cli("export", "--to", target, f"--output={file}").err
    commands = "".join(steps(printed, heading) for heading in headings)
    with pytest.raises(AssertionError, match="parameter null or not set"):
        paste(commands, **variables)
    assert requests == []
    names = dict.fromkeys(["INDEX", "OLD", "CORE", "FIELD", "QUERY"], "shop") | {"CONF": "conf"}
    paste(commands, **variables, **names, SEARCH_LOGIN=secret, SEARCH_KEY=secret)
    login = f"Bearer {secret}" if target == "meilisearch" else f"Basic {base64.b64encode(secret.encode()).decode()}"
    assert [given for _, given, _ in requests] == [login] * commands.count("curl ")
    assert json.loads(requests[0][2])
    assert cli("export", "--to", target, f"--output={file}", "--check").code == 0


def test_check_names_the_words_and_not_their_order(sample, cli):
    corpus, files = sample("en"), ["stop.txt", "stop.csv", "stop.json"]
    for file in files:
        cli("export", "-o", file, "--method", "frequency")
        outcome = cli("export", "-o", file, "--check")
        assert (outcome.code, outcome.err.splitlines()[-2]) == (1, f"{file} has the same words, in another order.")
    corpus.mark("the", "keep")
    for file in files:
        assert cli("export", "-o", file, "--check").err.splitlines()[-3:-1] == [f"In {file}:", "-the"]


def test_the_token_pattern_has_one_version_of_unicode(sample):
    pattern = json.loads(sample("en").export_text("sklearn"))["token_pattern"]
    assert "\U00011f00" in pattern  # a mark of Unicode 15
    assert "\U00010d70" not in pattern  # a small letter of Unicode 16


def test_only_an_engine_has_an_index(corpus, cli):
    cli("export", "--smaller-index").fails_with("for a search engine", code=2)

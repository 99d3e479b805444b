"""Each engine twice, as stock and by an export's printed steps, on the same documents and queries.

source .ci/engines && python benchmarks/search.py DATA_FOLDER [ENGINE...]

The tests drive the engines with these classes too.
"""

import http.client
import json
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from logging.handlers import BufferingHandler
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

import numpy as np
import polars as pl

from stopsql import Corpus
from stopsql.evaluation.results import bootstrap

DEPTH = 1000
KEYWORDS = ["for loop", "while loop", "if let", "let else", "if else", "while let", "where clause", "for in", "as if"]


def exported(corpus, to, file, **options):
    """Writes the file, and gives what is printed."""
    log, notes = logging.getLogger("stopsql"), BufferingHandler(1000)
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(notes)
    try:
        corpus.export(file, to, **options)
    finally:
        log.removeHandler(notes)
        log.setLevel(level)
    return "".join(f"{note.getMessage()}\n" for note in notes.buffer)


def steps(printed, heading):
    """The commands under the sentence that holds `heading`."""
    under = printed[printed.index(heading) :].partition(":\n")[2]
    return re.match(r"(?:(?:cp|curl|mallet|psql) .*\n)+", under)[0]


def paste(commands, **variables):
    """Runs them in a shell, and gives their output."""
    environment = os.environ | {name: str(value) for name, value in variables.items()} | {"no_proxy": "*"}
    done = subprocess.run(["bash", "-ec", commands], capture_output=True, encoding="utf-8", env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Engine:
    """One index. `search` gives each query's documents, by their places, the best first."""

    rounds = 3  # of timing

    def __init__(self):
        self.name = f"index{uuid4().hex}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()

    def find(self, query, **options):
        return sorted(self.search([query], all_words=True, **options)[0])


class Http(Engine):
    def __init__(self, variable):
        super().__init__()
        self.address = os.environ[f"STOPSQL_TEST_{variable}"]
        paste(f"curl -sS --retry 120 --retry-delay 1 --retry-all-errors {self.address}/")
        self.connection = http.client.HTTPConnection(self.address)

    def __exit__(self, *_):
        self.drop()
        self.connection.close()

    def call(self, method, path, body=None):
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        self.connection.request(method, path, text and text.encode(), {"Content-Type": "application/json"})
        answer = self.connection.getresponse()
        content = answer.read()
        assert answer.status < 300, content
        return json.loads(content)

    def follow(self, heading, **variables):
        return paste(steps(self.printed, heading), SEARCH_URL=f"http://{self.address}", FIELD="body", **variables)


class OpenSearch(Http):
    def __init__(self):
        super().__init__("OPENSEARCH")

    def stock(self):
        self.call(
            "PUT", f"/{self.name}", {"mappings": {"properties": {"body": {"type": "text", "analyzer": "english"}}}}
        )

    def ours(self, corpus, heading="For a new index", **options):
        self.printed = exported(corpus, "opensearch", "stop.json", **options)
        self.follow(heading, INDEX=self.name)

    def add(self, texts):
        rows = (row for place, text in enumerate(texts) for row in ({"index": {"_id": place}}, {"body": text}))
        self.call("POST", f"/{self.name}/_bulk?refresh", "".join(f"{json.dumps(row)}\n" for row in rows))

    def search(self, queries, all_words=False, depth=DEPTH, syntax=False):
        def one(query):
            operator = "and" if all_words else "or"
            asked = {"match": {"body": {"query": query, "operator": operator}}}
            if syntax:
                asked = {"query_string": {"query": query, "default_field": "body", "default_operator": operator}}
            found = self.call("POST", f"/{self.name}/_search", {"query": asked, "size": depth, "_source": False})
            return [int(hit["_id"]) for hit in found["hits"]["hits"]]

        return list(map(one, queries))

    def size(self):
        self.call("POST", f"/{self.name}/_forcemerge?max_num_segments=1")
        self.call("POST", f"/{self.name}/_refresh")
        (shard,) = self.call("GET", f"/{self.name}/_segments")["indices"][self.name]["shards"]["0"]
        return sum(segment["size_in_bytes"] for segment in shard["segments"].values() if segment["search"])

    def drop(self):
        self.call("DELETE", f"/{self.name}?ignore_unavailable")


class Solr(Http):
    def __init__(self):
        super().__init__("SOLR")
        folder = Path(os.environ["STOPSQL_TEST_SOLR_HOME"], self.name)
        self.conf = shutil.copytree(folder.parent / "configsets/_default/conf", folder / "conf")
        subprocess.check_call(["chmod", "-R", "a+rwX", folder])
        self.call("GET", f"/solr/admin/cores?action=CREATE&name={self.name}")

    def stock(self):
        self.call("POST", f"/solr/{self.name}/schema", {"add-field": {"name": "body", "type": "text_en"}})

    def ours(self, corpus, heading="For a new field", **options):
        self.printed = exported(corpus, "solr", "stop.txt", **options)
        self.follow(heading, CORE=self.name, CONF=self.conf)

    def add(self, texts):
        documents = [{"id": place, "body": text} for place, text in enumerate(texts)]
        self.call("POST", f"/solr/{self.name}/update?commit=true", documents)

    def search(self, queries, all_words=False, depth=DEPTH, syntax=True):
        def one(query):
            # Without its cache, or a second round would time nothing.
            asked = {"q": "{!edismax cache=false v=$typed}", "typed": query, "qf": "body"}
            asked["q.op"] = "AND" if all_words else "OR"
            found = self.call("GET", f"/solr/{self.name}/select?fl=id&rows={depth}&{urlencode(asked)}")
            return [int(document["id"]) for document in found["response"]["docs"]]

        return list(map(one, queries))

    def size(self):
        status = self.call("GET", f"/solr/admin/cores?action=STATUS&core={self.name}")
        return status["status"][self.name]["index"]["sizeInBytes"]

    def drop(self):
        self.call("GET", f"/solr/admin/cores?action=UNLOAD&deleteInstanceDir=true&core={self.name}")


def quoted(text):
    return "'" + text.replace("'", "''") + "'"


class Postgres(Engine):
    """In a schema of its own. A query needs all its words, so for any word we turn its & into |."""

    def __init__(self):
        super().__init__()
        self.address = os.environ["STOPSQL_TEST_POSTGRES"]
        self.sql(f"create schema {self.name}")

    def sql(self, script):
        command = ["psql", self.address, "-XqAt", "-v", "ON_ERROR_STOP=1"]
        script = f"set client_min_messages = warning; set search_path = {self.name};{script}"
        return subprocess.check_output(command, input=script, encoding="utf-8").splitlines()

    def stock(self):
        self.vector, self.query = "to_tsvector('english', text)", "websearch_to_tsquery('english', {})"

    def ours(self, corpus, heading="Install it", **options):
        self.printed = exported(corpus, "postgres", self.name, **options)
        user, host, port = re.match(r"\w+://(\w+)@(.*):(\d+)", self.address).groups()
        paste(
            steps(self.printed, heading), PGUSER=user, PGHOST=host, PGPORT=port, PGOPTIONS=f"-csearch_path={self.name}"
        )
        self.vector, function = re.search(r"Index (.*), and match it with @@ (\w+)", self.printed).groups()
        self.query = function + "({})"

    def add(self, texts):
        rows = ",".join(f"({place}, {quoted(text)})" for place, text in enumerate(texts))
        self.sql(
            f"create table texts as select id, {self.vector} as vector from (values {rows}) as given (id, text);"
            "create index on texts using gin (vector); analyze texts"
        )

    def search(self, queries, all_words=False, depth=DEPTH, syntax=True):
        def one(query):
            asked = self.query.format(quoted(query))
            asked = asked if all_words else f"replace({asked}::text, ' & ', ' | ')::tsquery"
            return (
                f"with asked as materialized (select {asked} as query) select array_to_json(array(select id "
                f"from texts, asked where vector @@ query order by ts_rank(vector, query) desc, id limit {depth}));"
            )

        return list(map(json.loads, self.sql("".join(map(one, queries)))))

    def size(self):
        return int(*self.sql("select pg_total_relation_size('texts')"))

    def drop(self):
        (shared,) = self.sql(f"drop schema {self.name} cascade; select setting from pg_config where name = 'SHAREDIR'")
        Path(shared, "tsearch_data", f"{self.name}.stop").unlink(missing_ok=True)


FULL_TEXT_SEARCH = """
import duckdb, duckdb_extension_fts, json, pathlib, sys
db = duckdb.connect(config={"threads": 1})
db.load_extension(str(next(pathlib.Path(duckdb_extension_fts.__path__[0]).rglob("fts.duckdb_extension"))))
db.execute(f"attach '{sys.argv[1]}' as file (block_size 16384); use file")
print(json.dumps([[row[0] for row in db.execute(sql).fetchall()] for sql in json.load(sys.stdin)]))
"""


class DuckDB(Engine):
    rounds = 1  # it plans each query for tens of milliseconds

    def sql(self, *statements):
        command = [os.environ["STOPSQL_TEST_FTS_PYTHON"], "-c", FULL_TEXT_SEARCH, f"{self.name}.db"]
        return json.loads(subprocess.check_output(command, input=json.dumps(statements), encoding="utf-8"))

    def stock(self):
        self.index = "pragma create_fts_index('TABLE', 'ID', 'TEXT')"
        self.query = (
            "select *, fts_main_TABLE.match_bm25(ID, 'QUERY') as score from TABLE where score > 0 order by score desc"
        )

    def ours(self, corpus, heading=None, **options):
        self.printed = exported(corpus, "duckdb", "stop.sql", **options)
        self.index, self.query = re.findall("(?m)^((?:pragma|select) .*);", self.printed)
        self.sql(Path("stop.sql").read_text(encoding="utf-8"))

    def add(self, texts):
        rows = ",".join(f"({place}, {quoted(text)})" for place, text in enumerate(texts))
        self.sql(
            f"create table texts as from (values {rows}) as given (id, text)",
            self.index.replace("'TABLE', 'ID', 'TEXT'", "'texts', 'id', 'text'"),
        )

    def search(self, queries, all_words=False, depth=DEPTH, syntax=True):
        sql = self.query.replace("TABLE", "texts").replace(") as score", f", conjunctive := {int(all_words)}) as score")
        return self.sql(*(f"{sql.replace("'QUERY'", quoted(query))}, id limit {depth}" for query in queries))

    def size(self):
        return Path(f"{self.name}.db").stat().st_size

    def drop(self):
        Path(f"{self.name}.db").unlink(missing_ok=True)


ENGINES = [OpenSearch, Solr, Postgres, DuckDB]


def lost(kind, corpus, texts, queries):
    """The queries that find something as stock and nothing with ours: if any word will do, and if all must match."""
    with kind() as stock, kind() as ours:
        stock.stock()
        ours.ours(corpus)
        stock.add(texts)
        ours.add(texts)
        counts = []
        for all_words in (False, True):
            failed = [
                query for query, hits in zip(queries, ours.search(queries, all_words, 1), strict=True) if not hits
            ]
            found = [query for query, hits in zip(failed, stock.search(failed, all_words, 1), strict=True) if hits]
            if found:
                print(f"{kind.__name__}, {'all words' if all_words else 'any word'}, loses {found}", file=sys.stderr)
            counts.append(len(found))
        return " / ".join(map(str, counts))


def average_precisions(rankings, relevant):
    def one(ranking, wanted):
        places = [place for place, document in enumerate(ranking, 1) if document in wanted]
        return sum(found / place for found, place in enumerate(places, 1)) / len(wanted)

    return np.array(list(map(one, rankings, relevant, strict=True)))


def cranfield(kind, corpus, texts, queries, relevant):
    """Stock, ours, and ours with a smaller index. They take turns, and each one's best time counts."""
    with kind() as stock, kind() as ours, kind() as smaller:
        stock.stock()
        ours.ours(corpus)
        smaller.ours(corpus, smaller_index=True)
        times, scores = {stock: [], ours: [], smaller: []}, {}
        for engine in times:
            engine.add(texts)
            scores[engine] = average_precisions(engine.search(queries), relevant)
        for engine in [*times] * kind.rounds:
            start = time.perf_counter()
            engine.search(queries, depth=10)
            times[engine].append(time.perf_counter() - start)
        return [
            " / ".join(f"{own.mean():.4f}" for own in scores.values()),
            "{:+.4f} to {:+.4f}".format(*bootstrap(seed=0)(scores[ours] - scores[stock])),
            " / ".join(f"{min(own) / min(times[stock]):.2f}" for own in [times[ours], times[smaller]]),
            " / ".join(f"{engine.size() / 1e6:.2f}" for engine in times),
        ]


def main(data, names):
    def loaded(name, source):
        (corpus := Corpus(f"{name}.duckdb")).load(data / source)
        return corpus

    def table(name):
        return pl.read_csv(data / f"en_cranfield.{name}.tsv", separator="\t", infer_schema=False, quote_char=None)

    shop, book = loaded("shop", "en_catalogue.parquet"), loaded("book", "en_rustbook")
    products = pl.read_parquet(data / "en_catalogue.parquet")["text"]
    shoppers = (data / "en_shop.queries.txt").read_text(encoding="utf-8").splitlines()
    pages = [path.read_text(encoding="utf-8") for path in sorted((data / "en_rustbook").glob("*.md"))]
    # Each function word of the book alone, which takes in Rust's keywords.
    keywords = KEYWORDS + book.query("select term from stop_list where rank is not null")["term"].to_list()

    papers, abstracts = loaded("papers", "en_cranfield.parquet"), pl.read_parquet(data / "en_cranfield.parquet")
    places, relevant = {name: place for place, name in enumerate(abstracts["id"])}, {}
    for query, document, grade in table("qrels").iter_rows():
        if int(grade) > 0:
            relevant.setdefault(query, set()).add(places[document])
    # Their hyphens and brackets are no operators.
    asked = {name: re.sub(r"[^\w.']+", " ", text) for name, text in table("queries").iter_rows()}

    print(
        "| Engine | Shop queries lost | Keywords lost | MAP | Our gain, 95% | Time | Index, MB |\n|---"
        + "|--:" * 6
        + "|"
    )
    for kind in ENGINES:
        if not names or kind.__name__.lower() in names:
            cells = [lost(kind, shop, products, shoppers), lost(kind, book, pages, keywords)]
            cells += cranfield(kind, papers, abstracts["text"], [asked[name] for name in relevant], relevant.values())
            print(f"| {kind.__name__} | {' | '.join(cells)} |", flush=True)
    files = {name: data / f"en_cranfield.{name}.tsv" for name in ("queries", "qrels")}
    own = dict(papers.evaluate(purpose="search", **files).filter(measure="map").select("list", "value").iter_rows())
    print(f"\nIn stopsql's own BM25, MAP is {own['search']:.4f} with the list, and {own['none']:.4f} with none.")


if __name__ == "__main__":
    corpora = Path(sys.argv[1]).resolve() / "corpora"
    logging.getLogger("stopsql").addHandler(logging.NullHandler())
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(corpora, sys.argv[2:])

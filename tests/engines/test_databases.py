"""PostgreSQL, DuckDB and Meilisearch, set up exactly as the printed steps say."""

import json
import subprocess
import time

import polars as pl
import pytest
from engines.cases import in_languages, setting, started
from search import DuckDB, Http, Postgres, quoted

from stopsql.exports import stock


@in_languages("fr")
def test_postgres_stems_as_stock_does_and_drops_our_words(case, cli):
    case.stop_fragments(cli, "postgres")
    with started(Postgres) as engine:
        engine.ours(case.corpus, purpose="general")
        own = {"ar": "arabic", "en": "english", "fr": "french", "hi": "hindi"}.get(case.code, "simple")

        def tokens(configuration, condition):
            return f"select token, lexemes from ts_debug('{configuration}', {quoted(case.text)}) where {condition}"

        is_kept = "lexemes != '{}'"
        assert engine.sql(f"{tokens(own, is_kept)} except {tokens(engine.name, is_kept)}") == []
        dropped, kept = (
            [row.partition("|")[0] for row in engine.sql(tokens(f"{engine.name}_query", condition))]
            for condition in (f"not {is_kept}", is_kept)
        )
        if case.code == "fr":
            assert engine.sql(f"select {engine.name}_query('l''air des chevaux')") == ["'air' & 'cheval'"]
        assert ("no stock stemmer for Punjabi" in engine.printed) == (case.code == "pa")
    fragments = {part for term in case.listed for part in term.split("'")}
    assert case.terms(dropped).keys() <= case.listed | fragments
    assert case.terms(kept).keys() & case.listed == set()


def test_postgres_keeps_its_operators(sample):
    with started(Postgres) as engine:
        engine.ours(sample("en"))
        engine.add(["the cat", "a dog", "the dog of WHO", "men shoes"])
        found = engine.search(["the cat or WHO", "dog -WHO", 'dog -"the dog"', "men's shoes can't"], all_words=True)
        assert list(map(sorted, found[1:])) == [[1], [1], [3]]
        assert 0 in found[0]


def test_the_stemmers_are_the_engines_own():
    with started(Postgres) as postgres, started(DuckDB) as duckdb:
        assert set(postgres.sql("select cfgname from pg_ts_config")) >= stock.POSTGRES
        assert len(duckdb.sql(*(f"select stem('a', '{name}')" for name in stock.DUCKDB))) == len(stock.DUCKDB)


@pytest.mark.parametrize(
    ("code", "text", "query", "stop_word"),
    [
        ("ar", "في المدينة، والكتاب", "مدينة", "في"),
        ("hi", "घर में किताबें।", "किताब", "में"),
        ("de", "für Häuser", "haus", "für"),
    ],
)
def test_duckdb_in_other_languages(corpus, code, text, query, stop_word):
    corpus.load([text], lang=code)
    with started(DuckDB) as engine:
        engine.ours(corpus, smaller_index=True)
        engine.add([text, "x"])
        assert engine.search([f"{stop_word} {query}", stop_word], all_words=True) == [[0], []]


def other_duckdb(variable, program, *arguments):
    return json.loads(subprocess.check_output([setting(variable), "-c", program, *map(str, arguments)]))


OLD_CLIENT = """
import duckdb, json, sys
assert duckdb.__version__ == "1.4.2"
db = duckdb.connect(sys.argv[1], read_only=True, config={"autoload_known_extensions": False})
print(json.dumps([db.execute(sql).fetchall() for sql in sys.argv[2:]]))
"""


def test_the_file_works_in_duckdb_1_4(sample):
    corpus = sample("ar")
    corpus.mark("في", "keep")
    relations = "documents tokens term_forms doc_terms term_stats ranking decisions stop_list verdicts labels".split()  # noqa: SIM905
    queries = [f"from {name} order by all" for name in relations]
    queries += [corpus.rank_sql(20, method) for method in ("puri", "chi2", "sampling", "dispersion")]
    for sql, rows in zip(queries, other_duckdb("OLD_PYTHON", OLD_CLIENT, corpus.path, *queries), strict=True):
        assert rows == list(map(list, corpus.query(sql).rows())), sql


@pytest.fixture
def meilisearch():
    setting("MEILISEARCH")
    server = Http("MEILISEARCH")
    yield server
    server.connection.close()


@in_languages()
def test_meilisearch(case, cli, meilisearch):
    """Each spelling is a document. Stopped, it is not indexed, so a search for it finds nothing."""
    case.stop_fragments(cli, "meilisearch")
    forms = case.corpus.query("select form, term from term_forms order by frequency desc, form")
    is_listed = pl.col("term").is_in(case.listed)
    forms = pl.concat([forms.filter(is_listed), forms.filter(~is_listed, pl.col("term").str.len_chars() > 3).head(60)])
    name = meilisearch.name
    documents = [{"id": number, "text": form} for number, form in enumerate(forms["form"])]
    meilisearch.call("PATCH", f"/indexes/{name}/settings", {"searchableAttributes": ["text"]})
    meilisearch.call("POST", f"/indexes/{name}/documents", documents)
    printed = meilisearch.printed = cli("export", "--to", "meilisearch", "--for", "general", "-o", "stop.json").err
    task = json.loads(meilisearch.follow("Send it", INDEX=name))["taskUid"]
    while (status := meilisearch.call("GET", f"/tasks/{task}")["status"]) in ("enqueued", "processing"):
        time.sleep(0.05)
    assert status == "succeeded"
    assert ("cannot stop" in printed) == (case.code == "ar")

    def is_indexed(number, form):
        # A query of stop words alone finds everything, so only a document that is singled out counts.
        hits = meilisearch.call("POST", f"/indexes/{name}/search", {"q": f"{form} ", "limit": 1000})["hits"]
        return number in [hit["id"] for hit in hits] and len(hits) < len(documents)

    indexed = {term for number, (form, term) in enumerate(forms.iter_rows()) if is_indexed(number, form)}
    lost = {"الأحد"} if case.code == "ar" else set()
    assert indexed == set(forms["term"]) - case.listed - lost
    assert all(word in cli("export", "--to", "meilisearch").err.partition("drops them too")[2] for word in lost)

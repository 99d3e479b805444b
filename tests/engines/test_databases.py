"""PostgreSQL, DuckDB and Meilisearch, set up exactly as the printed steps say."""

import json
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import polars as pl
from engines.cases import Server, follow, in_languages, setting, steps
from helpers import write


def psql(script):
    command = ["psql", setting("POSTGRES"), "-XqAt", "-v", "ON_ERROR_STOP=1"]
    return subprocess.check_output(command, input=script, encoding="utf-8").splitlines()


@in_languages()
def test_postgres(case, cli):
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


def test_postgres_gets_a_new_list(corpus, cli, monkeypatch):
    address = urlsplit(setting("POSTGRES"))
    for name, value in {"PGHOST": address.hostname, "PGPORT": address.port, "PGUSER": address.username}.items():
        monkeypatch.setenv(name, str(value))
    name, (shared,) = f"list{uuid4().hex}", psql("select setting from pg_config where name = 'SHAREDIR'")
    vector = f"to_tsvector('{name}', body)"
    found = f"set enable_seqscan = off; select body from {name} where {vector} @@ to_tsquery('{name}', 'the')"
    corpus.load(["the cat"], lang="en")
    try:
        follow(steps(cli("export", "--to", "postgres", "-o", name).err, "Install it"))
        psql(f"create table {name} as select 'the cat' as body; create index on {name} using gin ({vector})")
        assert psql(found) == []
        corpus.mark("the", "keep")
        follow(steps(cli("export", "--to", "postgres", "-o", name).err, "To update"), TABLE=name)
        assert psql(found) == ["the cat"]
    finally:
        Path(shared, "tsearch_data", f"{name}.stop").unlink(missing_ok=True)


def other_duckdb(variable, program, *arguments):
    return json.loads(subprocess.check_output([setting(variable), "-c", program, *map(str, arguments)]))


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
    case.check(other_duckdb("FTS_PYTHON", FULL_TEXT_SEARCH, pragma))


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


@in_languages()
def test_meilisearch(case, cli, monkeypatch):
    """Each spelling is a document. Stopped, it is not indexed, so a search for it finds nothing."""
    meilisearch = Server("MEILISEARCH", 7700, monkeypatch)
    case.stop_fragments(cli, "meilisearch")
    forms = case.corpus.query("select form, term from term_forms order by frequency desc, form")
    is_listed = pl.col("term").is_in(case.listed)
    forms = pl.concat([forms.filter(is_listed), forms.filter(~is_listed, pl.col("term").str.len_chars() > 3).head(60)])
    name = uuid4().hex
    documents = [{"id": number, "text": form} for number, form in enumerate(forms["form"])]
    meilisearch(f"/indexes/{name}/settings", {"searchableAttributes": ["text"]}, "PATCH")
    meilisearch(f"/indexes/{name}/documents", documents)
    printed = cli("export", "--to", "meilisearch", "-o", "stop.json").err
    task = json.loads(follow(steps(printed, "Send it"), INDEX=name))["taskUid"]
    while (status := meilisearch(f"/tasks/{task}")["status"]) in ("enqueued", "processing"):
        time.sleep(0.05)
    assert status == "succeeded"
    assert ("cannot stop" in printed) == (case.code == "ar")

    def is_indexed(number, form):
        # A query of stop words alone finds everything, so only a document that is singled out counts.
        hits = meilisearch(f"/indexes/{name}/search", {"q": f"{form} ", "limit": 1000})["hits"]
        return number in [hit["id"] for hit in hits] and len(hits) < len(documents)

    indexed = {term for number, (form, term) in enumerate(forms.iter_rows()) if is_indexed(number, form)}
    lost = {"الأحد"} if case.code == "ar" else set()
    assert indexed == set(forms["term"]) - case.listed - lost
    assert all(word in cli("export", "--to", "meilisearch").err.partition("drops them too")[2] for word in lost)

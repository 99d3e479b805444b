"""The file as an analyst's toolkit: its macros, its sources, and its kept columns' types."""

import math
import sqlite3
import statistics
from collections import Counter
from contextlib import closing
from datetime import date, datetime
from itertools import chain
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import documents, in_client, random_documents, texts, write

from stopsql import Corpus, StopsqlError, UsageError

pytestmark = pytest.mark.usefixtures("no_screen")
# One is several passages long.
DOCUMENTS = [words for words in random_documents(1) if words] + [list(chain(*random_documents(2, 150)))]
LABELS = [["x", "y", "z", None][number % 4] for number in range(len(DOCUMENTS))]
FREQUENCY = Counter(word for words in DOCUMENTS for word in words)


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Through a plain client."""
    corpus = Corpus(tmp_path_factory.mktemp("toolkit") / "random.duckdb")
    corpus.load(pl.DataFrame({"text": map(" ".join, DOCUMENTS), "label": LABELS}))
    assert len(DOCUMENTS[-1]) > 1024
    return lambda sql: in_client(corpus, sql)


def by_term(rows):
    return {row[0]: pytest.approx(row[1:], abs=1e-9) for row in rows}


def test_concordance(ask):
    assert ask("from concordance('W1', width := 3)") == [
        (doc_id, i + 1, " ".join(words[max(i - 3, 0) : i]), "w1", " ".join(words[i + 1 : i + 4]))
        for doc_id, words in enumerate(DOCUMENTS, 1)
        for i, word in enumerate(words)
        if word == "w1"
    ]
    assert ask("from concordance('absent')") == []


def test_collocates(ask):
    together, own = Counter(), FREQUENCY["w0"]
    for words in DOCUMENTS:
        for i in (i for i, word in enumerate(words) if word == "w0"):
            together.update(words[max(i - 5, 0) : i] + words[i + 1 : i + 6])
    assert by_term(ask("from collocates('w0')")) == {
        term: (
            n,
            14 + math.log2(2 * n / (own + FREQUENCY[term])),
            math.log2(n * FREQUENCY.total() / own / FREQUENCY[term]),
        )
        for term, n in together.items()
    }


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_ngrams(ask, n):
    found = [[" ".join(words[i : i + n]) for i in range(len(words) - n + 1)] for words in DOCUMENTS]
    holding = Counter(ngram for ngrams in found for ngram in set(ngrams))
    counts = Counter(ngram for ngrams in found for ngram in ngrams)
    assert sorted(ask(f"from ngrams({n})")) == sorted((ngram, counts[ngram], holding[ngram]) for ngram in counts)


def test_no_ngram_crosses_punctuation_and_a_word_may_have_any_spelling(loaded):
    corpus = loaded(["Red fox, red hen 12 red-fox\nوَفِي وفي"])
    assert set(corpus.query("from ngrams(2)")["ngram"]) == {"red fox", "red hen", "وفي وفي"}
    assert [len(corpus.query("from concordance(?)", [word])) for word in ["RED", "وَفِي", "وفي"]] == [3, 2, 2]


@pytest.mark.parametrize(("call", "others"), [("'x'", ["y", "z", None]), ("'x', reference := 'y'", ["y"])])
def test_keyness(ask, call, others):
    from scipy.stats import chi2_contingency

    ours, theirs = (
        Counter(word for words, label in zip(DOCUMENTS, LABELS, strict=True) if label in some for word in words)
        for some in (["x"], others)
    )
    expected = {}
    for term in ours | theirs:
        a, b, c, d = ours[term], theirs[term], ours.total(), theirs.total()
        g2 = chi2_contingency([[a, b], [c - a, d - b]], correction=False, lambda_="log-likelihood").statistic
        expected[term] = (a, b, g2, math.log2((a or 0.5) / c / ((b or 0.5) / d)))
    assert by_term(ask(f"from keyness({call})")) == expected
    with pytest.raises(duckdb.Error, match="no words have the label q"):
        ask("from keyness('q')")


def test_tf_idf(ask):
    holding = Counter(word for words in DOCUMENTS for word in set(words))
    assert {(doc_id, term): value for doc_id, term, value in ask("from tf_idf()")} == pytest.approx(
        {
            (doc_id, term): n / len(words) * math.log(len(DOCUMENTS) / holding[term])
            for doc_id, words in enumerate(DOCUMENTS, 1)
            for term, n in Counter(words).items()
        }
    )


def test_dispersion(ask):
    expected = {}
    for term, frequency in FREQUENCY.items():
        dp = sum(abs(words.count(term) / frequency - len(words) / FREQUENCY.total()) for words in DOCUMENTS) / 2
        rates = [words.count(term) / len(words) for words in DOCUMENTS]
        expected[term] = (dp, 1 - statistics.pstdev(rates) / statistics.mean(rates) / math.sqrt(len(rates) - 1))
    assert by_term(ask("from dispersion()")) == expected


def test_griess_worked_example(loaded):
    """Gries (2020), "Analyzing dispersion": the word a, in five parts, has DP 0.18 and D 0.785."""
    parts = [(1, 9), (2, 10), (3, 10), (4, 10), (5, 11)]
    corpus = loaded(["a " * count + "b " * (length - count) for count, length in parts])
    assert corpus.query("select dp, juilland_d from dispersion() where term = 'a'").row(0) == pytest.approx(
        (0.18, 0.785), abs=0.0005
    )


def test_dunnings_worked_example(loaded):
    """Dunning (1993), table 2: the counts 110, 2,442, 111 and 29,114 give 270.72."""
    corpus = loaded(pl.DataFrame({"text": ["a " * 110 + "b " * 2442, "a " * 111 + "b " * 29114], "label": ["x", "y"]}))
    assert round(corpus.query("select log_likelihood from keyness('x') where term = 'a'").item(), 2) == 270.72


def test_church_and_hankss_worked_example(loaded):
    """Church and Hanks (1990), table 3: honorary (111) and doctor (621) meet 12 times in 15 million words: 11.3."""
    corpus = loaded(["honorary doctor"] * 12 + ["honorary"] * 99 + ["doctor"] * 609)
    in_client(corpus, "insert into documents (doc_id, length) values (0, 15000000 - 732)", read_only=False)
    assert corpus.query("select pmi from collocates('honorary')").item() == pytest.approx(11.3, abs=0.06)


def test_a_users_macro_of_the_same_name_stays(corpus):
    corpus.load(["one two"])
    in_client(corpus, "create or replace macro ngrams(n) as table select 'mine'", read_only=False)
    in_client(corpus, "update stopsql_derived set fingerprint = 'old'; drop macro table tf_idf", read_only=False)
    assert (corpus.query("from ngrams(2)").item(), len(corpus.query("from tf_idf()"))) == ("mine", 2)
    corpus.load(["three four"], replace=True)
    assert (in_client(corpus, "from ngrams(2)"), len(in_client(corpus, "from tf_idf()"))) == ([("mine",)], 2)


POSTS = "create table posts (id text, body text); insert into posts values ('a', 'one'), ('b', 'two')"


def run(kind, sql):
    with closing(sqlite3.connect("posts.db") if kind == "sqlite" else duckdb.connect("posts.db")) as connection:
        getattr(connection, "executescript", connection.execute)(sql)


@pytest.mark.parametrize("kind", ["sqlite", "duckdb"])
@pytest.mark.slow
def test_a_database_is_read_and_only_read(cli, corpus, kind):
    run(kind, POSTS)
    cli("load", "posts.db")
    assert documents(corpus) == [("a", None, "one"), ("b", None, "two")]
    run(kind, "create table other (n int); update posts set body = 'edited'")
    before = Path("posts.db").read_bytes()
    cli("load", "posts.db").fails_with("its tables are", "posts", "--sql")
    cli("load", "posts.db", "--sql", "select id, body as text, 'x' as label from posts where id = 'b'")
    assert corpus.query("select doc_id, name, label from documents").rows() == [(2, "b", "x")]
    for sql in [
        "delete from posts",
        "attach 'new.db' as new",
        "vacuum into 'new.db'",
        "copy posts to 'new.db'",
        "selec",
    ]:
        cli("load", "posts.db", "--sql", sql).fails_with("posts.db")
    assert (Path("posts.db").read_bytes(), Path("new.db").exists()) == (before, False)
    assert "read only when they are named): posts.db" in cli("load", write("a.txt", "word").parent).err
    cli("load", "a.txt", "--sql", "from t").fails_with("is neither", code=2)
    cli("load", write("bad.db", "no database at all " * 50)).fails_with("bad.db", "not a database")


TABLE = pa.table({"id": list(range(300)), "text": ["some words"] * 300})


@pytest.mark.parametrize(
    "source",
    [
        lambda: TABLE,
        lambda: pa.RecordBatchReader.from_batches(TABLE.schema, TABLE.to_batches(70)),
        lambda: duckdb.sql("select range as id, 'some words' as text from range(300)"),
        lambda: pd.DataFrame(TABLE.to_pydict()).set_index("id"),
        lambda: pd.DataFrame(TABLE.to_pydict()).set_index("id")["text"],
    ],
)
def test_tables_from_python(loaded, source):
    assert documents(loaded(source())) == [(str(id), None, "some words") for id in range(300)]


def test_an_arrow_column_holds_texts_and_other_objects_are_refused(loaded):
    assert texts(loaded(TABLE["text"])) == ["some words"] * 300
    for items in [TABLE.to_batches(70), ["text"] * 30 + [object()], [b"bytes"]]:
        with pytest.raises(UsageError, match="this one holds a"):
            loaded(items)


def test_query_attaches_read_only_and_gives_any_type(corpus):
    run("duckdb", POSTS)
    corpus.load(["one"])
    assert corpus.query("attach 'posts.db' as mine (read_only); select body from mine.posts")["body"].to_list() == [
        "one",
        "two",
    ]
    with pytest.raises(StopsqlError, match="read-only"):
        corpus.query("attach 'posts.db' as mine (read_only false); delete from mine.posts")
    assert corpus.query("select [interval 1 day], union_value(n := 2), {'a': interval 1 day}").row(0)[:2] == (
        "[1 day]",
        "2",
    )


DAY, JULY = date(2023, 12, 30), date(2020, 7, 8)
COLUMNS = {
    "price": (["9.5", "10.5", "100.0"], [9.5, 10.5, 100.0]),
    "wide": (["９．５", "٣", "−1"], [9.5, 3, -1]),
    "count": (["3", "n/a", ""], [3, None, None]),
    "money": (["$1,234.50", "-$2", "$.5"], [1234.5, -2, 0.5]),
    "german": (["1.234,5", "9,5 €", "7"], [1234.5, 9.5, 7]),
    "dates": (["2023/12/30", "8 Jul 2020", "July 8, 2020"], [DAY, JULY, JULY]),
    "british": (["30/12/2023", "8/7/2020", "8.7.2020"], [DAY, JULY, JULY]),
    "american": (["12/30/2023", "7/8/2020", "NA"], [DAY, JULY, None]),
    "times": (
        ["2023-12-30 08:15:00", "2023-12-30T09:00", "2023-12-30"],
        [datetime(2023, 12, 30, *t) for t in [(8, 15), (9,), ()]],
    ),
}
STAYING = {
    "either": (["8/7/2020", "1/1/2020", "2/1/2020"], "'2/1/2020' fits both dates with the day first and"),
    "commas": (["1,500", "2", "3"], "'1,500' fits both"),
    "points": (["1.500", "2", "3"], "'1.500' fits both"),
    "mostly": (["1", "2", "soon"], "it holds whole numbers, but also 'soon'"),
    "codes": (["007", "1", "2"], "it holds whole numbers, but also '007'"),
    "mixed": (["$1", "€1", "2"], "it holds several currencies"),
}


def test_kept_columns_are_read_as_people_write_them(corpus, caplog):
    cells = {name: column[0] for name, column in (COLUMNS | STAYING).items()} | {"words": ["NA", "EU", "US"]}
    pl.DataFrame(cells).with_columns(text=pl.lit("word")).write_csv("a.csv")
    corpus.load("a.csv", keep_column=list(cells))
    kept = corpus.query("from documents order by doc_id").select(list(cells)).to_dict(as_series=False)
    assert kept == cells | {name: column[1] for name, column in COLUMNS.items()}
    assert caplog.text.count("stays text") == len(STAYING)
    for name, (_, cause) in STAYING.items():
        assert f"The column {name} stays text: {cause}" in caplog.text

    in_client(corpus, "create index mine on documents (name)", read_only=False)
    corpus.load(write("a.csv", "text,mostly,price\nword,1,2\n"), keep_column=["mostly", "price"])
    corpus.load(write("b.csv", "text,price\nword,2.5\n"), keep_column="price")
    assert corpus.query("select mostly, price from documents order by doc_id").rows() == [(1, 2), (None, 2.5)]

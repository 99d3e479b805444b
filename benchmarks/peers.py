"""What people use today, each as a whole process. None of them stores anything.

python benchmarks/peers.py PEER FILE.parquet
"""

import sys

WORD = r"[\p{L}\p{M}]+"


def texts(path):
    import polars as pl

    return pl.read_parquet(path, columns=["text"])["text"]


def scikit_learn(path):
    from sklearn.feature_extraction.text import CountVectorizer

    return CountVectorizer().fit_transform(texts(path))


def icu_and_scikit_learn(path):
    """For scripts without spaces."""
    from icu4py.breakers import WordBreaker
    from sklearn.feature_extraction.text import CountVectorizer

    def words(text):
        return [word for word in WordBreaker(text.lower(), "und") if word[0].isalpha()]

    return CountVectorizer(analyzer=words).fit_transform(texts(path))


def counter(path):
    import re
    from collections import Counter

    counts, words = Counter(), re.compile(r"\w+").findall
    for text in texts(path):
        counts.update(words(text.lower()))
    return counts.most_common(100)


def duckdb(path):
    import duckdb

    sql = """
        with documents as (select row_number() over () as id, regexp_extract_all(lower(text), $word) as words
                           from read_parquet($path)),
        terms as (select id, len(words) as length, unnest(words) as term from documents),
        probabilities as (select term, count(*) / length as p from terms group by id, length, term)
        select term, sum(p) as mean, sum(p * p), sum(-p * ln(p)) from probabilities
        group by term order by mean desc limit 100
    """
    return duckdb.execute(sql, {"word": WORD, "path": path}).fetchall()


def polars(path):
    import polars as pl

    p = pl.col("p")
    return (
        pl.scan_parquet(path)
        .select(term=pl.col("text").str.to_lowercase().str.extract_all(WORD))
        .with_row_index("id")
        .with_columns(length=pl.col("term").list.len())
        .explode("term", empty_as_null=False)
        .group_by("id", "term")
        .agg(p=pl.len() / pl.first("length"))
        .group_by("term")
        .agg(mean=p.sum(), square=(p * p).sum(), entropy=(-p * p.log()).sum())
        .top_k(100, by="mean")
        .collect()
    )


PEERS = {peer.__name__: peer for peer in [scikit_learn, counter, duckdb, polars]}

if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])

"""Times each macro beside the same question in plain SQL: on the view `tokens`, on a table of its rows, and in NLTK.

python benchmarks/queries.py DATA_FOLDER

It needs the package nltk.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import nltk

from stopsql import Corpus

WORD, LABEL = "الماء", "Sports"
QUESTIONS = {
    f"from concordance('{WORD}', width := 4) limit 20": f"""
        with hits as materialized (
            select doc_id, position as hit from tokens where term = '{WORD}' order by all limit 20
        )
        select doc_id, string_agg(form, ' ' order by position) from tokens join hits using (doc_id)
        where abs(position - hit) <= 4 group by doc_id, hit order by doc_id, hit""",
    f"from collocates('{WORD}', span := 3) limit 20": f"""
        with places as materialized (
            select doc_id, position + unnest([-3, -2, -1, 1, 2, 3]) as position from tokens where term = '{WORD}'
        ), company as (select term, count(*) as together from tokens join places using (doc_id, position) group by term)
        select term, 2 * together / (frequency + (select frequency from term_stats where term = '{WORD}')) as dice
        from company join term_stats using (term) order by dice desc limit 20""",
    f"from keyness('{LABEL}') limit 20": """
        with in_labels as (select label, term, count(*) as n from tokens join documents using (doc_id) group by all)
        select label, term from in_labels join term_stats using (term) where n >= 5
        qualify row_number() over (partition by label order by n / frequency desc, n desc) <= 5""",
    "from ngrams(2) order by frequency desc limit 20": """
        select word.term || ' ' || next.term as ngram, count(*) as n, count(distinct word.doc_id) from tokens as word
        join tokens as next on next.doc_id = word.doc_id and next.position = word.position + 1
        where not word.before_punctuation group by ngram order by n desc limit 20""",
    "from tf_idf() order by tf_idf desc limit 20": """
        select doc_id, term, count(*) / length * ln(documents / document_frequency) as weight
        from tokens join documents using (doc_id) join term_stats using (term), corpus_size
        group by doc_id, term, length, documents, document_frequency order by weight desc limit 20""",
    "from dispersion() limit 20": """
        select term, 1 - sum(least(n / frequency, length / size.tokens)) as dp
        from (select doc_id, term, count(*) as n from tokens group by all)
        join documents using (doc_id) join term_stats using (term), corpus_size as size
        group by term order by dp limit 20""",
}
IN_NLTK = {
    "concordance": lambda words: nltk.Text(words).concordance_list(WORD, lines=20),
    "ngrams": lambda words: nltk.FreqDist(nltk.bigrams(words)).most_common(20),
}


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main(data):
    Corpus("corpus.duckdb").load(data / "corpora" / "ar_sanad_khaleej.parquet")
    client = duckdb.connect("corpus.duckdb", read_only=True)
    with_table = client.cursor().execute("create temp table tokens as from corpus.tokens")
    words = client.sql("select term from tokens").pl()["term"].to_list()
    print("| Seconds | The macro | SQL on `tokens` | SQL on a table of tokens | NLTK |\n|---|--:|--:|--:|--:|")
    for call, plain in QUESTIONS.items():
        name = call.split()[1].partition("(")[0]
        times = [seconds(ask, one, sql) for one, sql in [(client, call), (client, plain), (with_table, plain)]]
        in_nltk = f"{seconds(IN_NLTK[name], words):.1f}" if name in IN_NLTK else ""
        print(f"| `{name}` | {' | '.join(f'{one:.2f}' for one in times)} | {in_nltk} |", flush=True)


def ask(client, sql):
    return client.execute(sql).fetchall()


if __name__ == "__main__":
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(data_folder)

import os
import random
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "data" / "sample"
STOPSQL = [sys.executable, "-m", "stopsql"]


def missing(reason):
    """CI has everything, so there a skip would hide a fault."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def frequencies(corpus):
    return dict(corpus.query("select term, frequency from term_stats").iter_rows())


def in_client(corpus, sql, read_only=True):
    with duckdb.connect(corpus.path, read_only=read_only, config={"autoinstall_known_extensions": False}) as client:
        return client.execute(sql).fetchall()


def check(corpus, listed, unlisted):
    found = set(corpus.stop_words())
    assert set(listed.split()) - found == set()
    assert set(unlisted.split()) & found == set()


def documents(corpus):
    """Each document as (name, label, its forms joined by spaces)."""
    return corpus.query(
        "select name, label, coalesce(string_agg(form, ' ' order by position), '') from documents "
        "left join tokens using (doc_id) group by doc_id, name, label order by doc_id"
    ).rows()


def texts(corpus):
    return [text for _, _, text in documents(corpus)]


def snapshot(corpus):
    """Everything that a user can see, without the ids that depend on the order of loading."""
    return [
        sorted(documents(corpus), key=str),
        corpus.query("select * exclude (term_id) from term_stats order by term").rows(),
        corpus.query("from term_forms order by all").rows(),
        corpus.query("from ranking").rows(),
    ]


def random_documents(seed, count=30, vocabulary=40):
    """Zipfian words; some documents are empty."""
    chance = random.Random(seed)
    words = [f"w{number}" for number in range(vocabulary)]
    weights = [1 / rank for rank in range(1, vocabulary + 1)]
    lengths = [chance.choice([0, 1, 2, 3, 10, 10, 25, 60]) for _ in range(count)] + [0, 5]
    return [chance.choices(words, weights, k=length) for length in lengths]


def process(*arguments, **options):
    return subprocess.run([*STOPSQL, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def peak_megabytes(*arguments):
    """In a process of its own: a child inherits its parent's peak."""
    measure = "import os, sys; _, s, r = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0); print(s, r[2])"
    status, peak = subprocess.check_output([sys.executable, "-c", measure, *STOPSQL, *map(str, arguments)]).split()
    assert int(status) == 0
    return int(peak) / (10**6 if sys.platform == "darwin" else 10**6 / 1024)

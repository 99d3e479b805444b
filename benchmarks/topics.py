"""What the list for topics does to LDA's topics, beside a published list.

python benchmarks/topics.py DATA_FOLDER [--only CORPUS...] [--topics 10] [--documents 3000]

It needs the extra `evaluate`. The settings for filler were chosen on the first four corpora.
"""

import argparse
import logging
from pathlib import Path

import numpy as np
import polars as pl

from stopsql import Corpus, store
from stopsql.evaluation import topic_models
from stopsql.evaluation.bags import Bags
from stopsql.evaluation.results import student
from stopsql.lists.lookup import read_list
from stopsql.notes import log
from stopsql.output.tables import table

PUBLISHED = {
    "en_medical": "en_smart",
    "en_bbc": "en_smart",
    "ar_ant": "ar_mohataher",
    "tr_ttc3600": "tr_lucene",
    "en_novels": "en_smart",
    "en_cranfield": "en_smart",
    "fr_masakhanews": "fr_snowball",
    "hi_bbc": "hi_lucene",
    "pa_indicnlp_news": "pa_pypi",
}
FIRST_SEEDS = [100, 200]  # each starts five models
PART_OF_A_NOVEL = 500  # words


def loaded(data, name):
    corpus, source = Corpus(":memory:"), data / "corpora" / name
    if source.is_dir():
        corpus.load(source, split=PART_OF_A_NOVEL)
    else:
        corpus.load(source.with_suffix(".parquet"))
    return corpus


def measured(data, name, topics, most):
    """A novel's parts take their novel as their label."""
    corpus = loaded(data, name)
    lists = {"topics": corpus.stop_words(purpose="topics")}
    with store.reading(corpus.path) as db:
        lists[PUBLISHED[name]] = read_list(db, data / "stoplists" / f"{PUBLISHED[name]}.txt")["term"]
        documents = db.frame(
            "select doc_id, coalesce(label, source_id::varchar) as label from documents "
            "where length > 0 order by content_hash, doc_id"
        ).head(most)
        bags = Bags.read(db, documents["doc_id"], None)
    for title, listed in lists.items():
        models = [model for seed in FIRST_SEEDS for model in topic_models.fit(bags, set(listed), topics, seed)]
        if title == "topics":
            print(name, *(" ".join(topic[: topic_models.FIRST_WORDS]) for topic in models[0].words), sep="\n  ")
        scores = {
            "coherence": [model.coherence for model in models],
            "diversity": [model.diversity for model in models],
        }
        if documents["label"].n_unique() > 1:
            scores["nmi"] = [model.nmi(documents["label"]) for model in models]
        removed = 1 - bags.without(set(listed))[0].sum() / bags.counts.sum()
        yield {"list": title, "removed": f"{removed:.0%}"} | {
            measure: f"{np.mean(values):.3f} ± {student(np.array(values))[1] - np.mean(values):.3f}"
            for measure, values in scores.items()
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PUBLISHED, default=list(PUBLISHED))
    parser.add_argument("--topics", type=int, default=10)
    parser.add_argument("--documents", type=int, default=3000, help="the most that a model reads")
    arguments = parser.parse_args()
    log.setLevel(logging.ERROR)
    for name in arguments.only:
        print(table(pl.DataFrame(measured(arguments.data, name, arguments.topics, arguments.documents))), flush=True)

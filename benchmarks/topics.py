"""What each list does to LDA's topics, beside the published lists.

python benchmarks/topics.py DATA_FOLDER

It needs the extra `evaluate`. The treebanks say which of the topics' first words are function words.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from quality import JUDGES
from treebanks import language, word_classes

from stopsql import Corpus, store
from stopsql.evaluation import topic_models
from stopsql.evaluation.bags import Bags
from stopsql.evaluation.results import student
from stopsql.lists.lookup import read_list
from stopsql.output.tables import table

CORPORA = ["en_bbc", "ar_ant", "tr_ttc3600"]


def measured(data, name):
    code, corpus = language(name), Corpus(":memory:")
    corpus.load(data / "corpora" / f"{name}.parquet")
    function_words = set(word_classes(data / "treebanks", JUDGES[name], code).filter(kind="function")["term"])
    lists = {"none": [], "default": corpus.stop_words(), "topics": corpus.stop_words(purpose="topics")}
    with store.reading(corpus.path) as db:
        lists |= {path.stem: read_list(db, path)["term"] for path in sorted(data.glob(f"stoplists/{code}_*.txt"))}
        documents = db.frame("select doc_id, label from documents where length > 0 order by content_hash, doc_id")
        bags = Bags.read(db, documents["doc_id"], None)
    for title, listed in lists.items():
        models = topic_models.fit(bags, set(listed), documents["label"].n_unique(), seed=0)
        firsts = [word for model in models for topic in model.words for word in topic[: topic_models.FIRST_WORDS]]
        nmi = np.array([model.nmi(documents["label"]) for model in models])
        low, high = student(nmi)
        if title == "topics":
            print(name, *(" ".join(topic[: topic_models.FIRST_WORDS]) for topic in models[0].words), sep="\n  ")
            print("  function words:", *sorted(function_words.intersection(firsts)))
        yield {
            "corpus": name,
            "list": title,
            "tokens_removed": 1 - bags.without(set(listed))[0].sum() / bags.counts.sum(),
            "function_words": np.mean([word in function_words for word in firsts]),
            "nmi": nmi.mean(),
            "low": low,
            "high": high,
            "coherence": np.mean([model.coherence for model in models]),
            "diversity": np.mean([model.diversity for model in models]),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for name in CORPORA:
        print(table(pl.DataFrame(list(measured(data, name)))), flush=True)

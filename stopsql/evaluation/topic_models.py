"""What a list does to the topics that LDA finds."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl
import tomotopy
from loky import get_reusable_executor
from numpy.typing import NDArray
from sklearn.metrics import normalized_mutual_info_score

from stopsql.budget import threads
from stopsql.evaluation.bags import Bags
from stopsql.evaluation.contenders import Lists
from stopsql.evaluation.results import Results, student

SEEDS, SWEEPS = 5, 200
UNLABELLED_TOPICS, MOST_TOPICS_BY_LABEL = 10, 50
FIRST_WORDS, WORDS_FOR_DIVERSITY = 10, 25
WORTH_A_PROCESS = 50_000  # tokens


@dataclass(frozen=True)
class Model:
    words: list[list[str]]  # of each topic, the likeliest first
    coherence: float
    main_topics: NDArray[np.intp]  # of each document; -1 for one that the list empties

    @property
    def diversity(self) -> float:
        """Dieng, Ruiz and Blei: the share of the topics' first words that are distinct."""
        return len({word for topic in self.words for word in topic}) / sum(map(len, self.words))

    def nmi(self, labels: pl.Series) -> float:
        is_labelled = labels.is_not_null().to_numpy()
        return float(normalized_mutual_info_score(labels.drop_nulls().to_numpy(), self.main_topics[is_labelled]))


def measure(bags: Bags, labels: pl.Series, lists: Lists, topics: int | None, seed: int, results: Results) -> None:
    kinds = labels.drop_nulls().n_unique()
    has_labels = 1 < kinds <= labels.count() / 2
    topics = topics or (min(kinds, MOST_TOPICS_BY_LABEL) if has_labels else UNLABELLED_TOPICS)
    models = {name: fit(bags, stop_words, topics, seed) for name, stop_words in lists.items()}
    if emptying := [name for name, fitted in models.items() if not fitted]:
        results.notes.append(f"Topics were not measured: with {emptying[0]}, under two words are in several documents.")
        return
    measures = {"topic_coherence": lambda model: model.coherence, "topic_diversity": lambda model: model.diversity}
    if has_labels:
        measures["topic_nmi"] = lambda model: model.nmi(labels)
    for label, value in measures.items():
        results.compare(label, {name: np.array(list(map(value, own))) for name, own in models.items()}, student)
    for name, (first, *_) in models.items():
        shown = "".join(f"\n  {' '.join(words[:FIRST_WORDS])}" for words in first.words)
        results.notes.append(f"With {name}, the first model's topics are:{shown}")


def fit(bags: Bags, stop_words: Collection[str], topics: int, seed: int) -> list[Model]:
    """A model for each seed, of the words that two documents or more hold."""
    counts, features = bags.without(stop_words)
    shared = np.flatnonzero((counts > 0).sum(axis=0) > 1)
    if len(shared) < 2:
        return []
    one = partial(_fit_one, counts[:, shared], np.array(features, object)[shared], topics)
    # tomotopy holds Python's lock.
    spread = get_reusable_executor(min(threads(), SEEDS)).map if counts.sum() > WORTH_A_PROCESS else map
    return list(spread(one, range(seed, seed + SEEDS)))


def _fit_one(counts: Any, features: NDArray[Any], topics: int, seed: int) -> Model:
    model, sizes = tomotopy.LDAModel(k=topics, seed=seed), np.diff(counts.indptr)
    for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        if end > start:
            model.add_doc(np.repeat(features[counts.indices[start:end]], counts.data[start:end].astype(int)).tolist())
    model.train(SWEEPS, workers=1)  # more workers would not repeat a result
    words = [[word for word, _ in model.get_topic_words(topic, WORDS_FOR_DIVERSITY)] for topic in range(topics)]
    main_topics = np.full(len(sizes), -1)
    main_topics[sizes > 0] = [np.argmax(document.get_topic_dist()) for document in model.docs]
    column = {feature: place for place, feature in enumerate(features)}
    coherences = [coherence(counts[:, [column[word] for word in topic[:FIRST_WORDS]]]) for topic in words]
    return Model(words, float(np.mean(coherences)), main_topics)


def coherence(counts: Any) -> float:
    """The mean normalised pointwise mutual information of pairs of columns: -1 if never together, 1 if always."""
    holds = (counts > 0).astype(float)
    shares = (holds.T @ holds).toarray() / holds.shape[0]
    one, other = np.triu_indices(len(shares), 1)
    both, alone = shares[one, other], shares.diagonal()
    with np.errstate(divide="ignore", invalid="ignore"):
        npmi = np.log(both / (alone[one] * alone[other])) / -np.log(both)
    # Two words that every document holds say nothing of each other.
    return float(np.select([both == 0, both == 1], [-1, 0], npmi).mean())

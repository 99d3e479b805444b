"""Classification and clustering against the labels, cross-validated."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import normalized_mutual_info_score
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from stopsql.evaluation.bags import Bags, Stem
from stopsql.evaluation.contenders import Contenders
from stopsql.evaluation.results import Results, bootstrap, student
from stopsql.notes import counted, some

FOLDS = 5
CLUSTERINGS = 3  # a fold
NETWORK_FEATURES, NETWORK_STEPS = 4000, 400
Places = NDArray[np.intp]


@contextmanager
def measuring(
    contenders: Contenders, documents: pl.DataFrame, stem: Stem | None, seed: int, results: Results
) -> Iterator[None]:
    """The results are added when the block ends."""
    documents = documents.drop_nulls("label")
    is_rare = pl.col("content_hash").n_unique().over("label") < FOLDS
    if rare := documents.filter(is_rare)["label"].unique().sort().to_list():
        results.notes.append(f"Left out {counted(len(rare), 'label')} with under {FOLDS} documents: {some(rare)}.")
    documents = documents.filter(~is_rare)
    if documents["label"].n_unique() < 2:
        if len(documents) or rare:
            results.notes.append("Classification and clustering need two labels or more.")
        yield
        return

    bags, labels = Bags.read(contenders.db, documents["doc_id"], stem), documents["label"].to_numpy()
    groups = copies(bags.counts)
    if groups.max() + 1 < 2 * FOLDS:
        results.notes.append(f"Classification and clustering need {2 * FOLDS} different documents or more.")
        yield
        return
    guesses, clusterings = [], []
    # The models are fitted while DuckDB makes the next lists. Each kind has one thread, since liblinear's random state
    # is global. A small network is stopped early on purpose, and a tiny corpus may have fewer points than clusters.
    with warnings.catch_warnings(action="ignore"), _thread() as classifying, _thread() as clustering:
        for train, test in folds(labels, groups, seed):
            for name, stop_words in contenders.of_part(documents["doc_id"][train]).items():
                counts = _seen_in(train, bags.without(stop_words)[0])
                weights = TfidfTransformer(sublinear_tf=True).fit(counts[train]).transform(counts)
                task = weights, labels, train, test, seed
                guesses.append((name, test, classifying.submit(list, _classify(counts, *task))))
                clusterings.append((name, clustering.submit(_cluster, *task)))
        yield
        is_right: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(lambda: np.zeros(len(labels))))
        agreement: dict[str, list[float]] = defaultdict(list)
        for name, test, of_models in guesses:
            for model, guessed in of_models.result():
                is_right[model][name][test] = guessed == labels[test]
        for name, runs in clusterings:
            agreement[name] += runs.result()
    for model, scores in is_right.items():
        results.compare(f"accuracy_{model}", scores, bootstrap(seed, groups))
    results.compare("clustering_nmi", {name: np.array(runs) for name, runs in agreement.items()}, student)


@contextmanager
def _thread() -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(1)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def copies(counts: Any) -> Places:
    """Numbers the documents so that those with the same words share a number."""
    counts.sort_indices()
    numbers: dict[bytes, int] = {}
    spans = zip(counts.indptr, counts.indptr[1:], strict=False)
    bags = (counts.indices[start:end].tobytes() + counts.data[start:end].tobytes() for start, end in spans)
    return np.array([numbers.setdefault(bag, len(numbers)) for bag in bags])


def folds(labels: NDArray[Any], groups: Places, seed: int) -> Iterator[tuple[Places, Places]]:
    """Whole groups are dealt to the folds, so that copies never straddle them."""
    firsts = np.unique(groups, return_index=True)[1]
    for _, tested in StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(firsts, labels[firsts]):
        is_tested = np.isin(groups, tested)
        yield np.flatnonzero(~is_tested), np.flatnonzero(is_tested)


def _seen_in(train: Places, counts: Any) -> Any:
    """The columns of the training documents, the most widespread first; one empty column if there is none."""
    spread = (counts[train] > 0).sum(axis=0)
    if not spread.any():
        return type(counts)((counts.shape[0], 1))
    return counts[:, np.argsort(-spread, kind="stable")[: np.count_nonzero(spread)]]


def _classify(
    counts: Any, weights: Any, labels: NDArray[Any], train: Places, test: Places, seed: int
) -> Iterator[tuple[str, NDArray[Any]]]:
    passes = max(5, NETWORK_STEPS * min(64, len(train)) // len(train))
    network = MLPClassifier((32,), batch_size=64, learning_rate_init=0.005, max_iter=passes, random_state=seed)
    for name, model, features in [
        ("naive_bayes", MultinomialNB(alpha=0.1), counts),
        ("linear", LinearSVC(random_state=seed), weights),
        ("neural", network, weights[:, :NETWORK_FEATURES].astype(np.float32)),
    ]:
        yield name, model.fit(features[train], labels[train]).predict(features[test])


def _cluster(weights: Any, labels: NDArray[Any], train: Places, test: Places, seed: int) -> list[float]:
    clusters = min(len(set(labels)), len(train))
    runs = (KMeans(clusters, n_init=1, max_iter=50, random_state=seed + run) for run in range(CLUSTERINGS))
    return [normalized_mutual_info_score(labels[test], run.fit(weights[train]).predict(weights[test])) for run in runs]

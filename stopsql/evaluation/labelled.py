"""Classification and clustering against the labels, cross-validated."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from threading import Lock
from typing import Any, NamedTuple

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
from threadpoolctl import threadpool_limits

from stopsql.budget import Budget
from stopsql.evaluation.bags import Bags, Stem
from stopsql.evaluation.contenders import Contenders
from stopsql.evaluation.results import Results, bootstrap, student
from stopsql.notes import counted, some
from stopsql.parallel import map_ahead

FOLDS = 5
CLUSTERINGS = 3  # a fold
NETWORK_FEATURES, NETWORK_STEPS = 4000, 400
LIBLINEAR = Lock()  # its random state is global
Places = NDArray[np.intp]


class Trial(NamedTuple):
    """One list, in one fold."""

    name: str
    counts: Any
    labels: NDArray[Any]
    train: Places
    test: Places
    seed: int


def measure(contenders: Contenders, documents: pl.DataFrame, stem: Stem | None, seed: int, results: Results) -> None:
    documents = documents.drop_nulls("label")
    is_rare = pl.col("content_hash").n_unique().over("label") < FOLDS
    if rare := documents.filter(is_rare)["label"].unique().sort().to_list():
        results.notes.append(f"Left out {counted(len(rare), 'label')} with under {FOLDS} documents: {some(rare)}.")
    documents = documents.filter(~is_rare)
    if documents["label"].n_unique() < 2:
        if len(documents) or rare:
            results.notes.append("Classification and clustering need two labels or more.")
        return

    bags, labels = Bags.read(contenders.db, documents["doc_id"], stem), documents["label"].to_numpy()
    groups = copies(bags.counts)
    if groups.max() + 1 < 2 * FOLDS:
        results.notes.append(f"Classification and clustering need {2 * FOLDS} different documents or more.")
        return
    splits = list(folds(labels, groups, seed))
    lists = contenders.of_parts(documents["doc_id"][train] for train, _ in splits)
    trials = (
        Trial(name, _seen_in(train, bags.without(stop_words)[0]), labels, train, test, seed)
        for (train, test), of_fold in zip(splits, lists, strict=True)
        for name, stop_words in of_fold.items()
    )
    is_right: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(lambda: np.zeros(len(labels))))
    agreement: dict[str, list[float]] = defaultdict(list)
    # A small network is stopped early on purpose, and a tiny corpus may have fewer points than clusters.
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1, "blas"):
        for trial, guesses, runs in map_ahead(_run, trials, Budget().workers):
            for model, guessed in guesses.items():
                is_right[model][trial.name][trial.test] = guessed == labels[trial.test]
            agreement[trial.name] += runs
    for model, scores in is_right.items():
        results.compare(f"accuracy_{model}", scores, bootstrap(seed, groups))
    results.compare("clustering_nmi", {name: np.array(runs) for name, runs in agreement.items()}, student)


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
    return counts[:, np.argsort(-spread, kind="stable")[: np.count_nonzero(spread)]].sorted_indices()


def _run(trial: Trial) -> tuple[Trial, dict[str, NDArray[Any]], list[float]]:
    weights = TfidfTransformer(sublinear_tf=True).fit(trial.counts[trial.train]).transform(trial.counts)
    with threadpool_limits(1, "openmp"):  # each core has a trial of its own
        return trial, dict(_classify(trial, weights)), _cluster(trial, weights)


def _classify(trial: Trial, weights: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    _, counts, labels, train, test, seed = trial
    passes = max(5, NETWORK_STEPS * min(64, len(train)) // len(train))
    network = MLPClassifier((32,), batch_size=64, learning_rate_init=0.005, max_iter=passes, random_state=seed)
    for name, model, features in [
        ("naive_bayes", MultinomialNB(alpha=0.1), counts),
        ("linear", LinearSVC(random_state=seed), weights),
        ("neural", network, weights[:, :NETWORK_FEATURES].astype(np.float32)),
    ]:
        with LIBLINEAR if name == "linear" else nullcontext():
            model.fit(features[train], labels[train])
        yield name, model.predict(features[test])


def _cluster(trial: Trial, weights: Any) -> list[float]:
    _, _, labels, train, test, seed = trial
    clusters = min(len(set(labels)), len(train))
    runs = (KMeans(clusters, n_init=1, max_iter=50, random_state=seed + run) for run in range(CLUSTERINGS))
    return [normalized_mutual_info_score(labels[test], run.fit(weights[train]).predict(weights[test])) for run in runs]

"""Figures with their 95% intervals, and what they add up to in plain words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from stopsql.messages import Message, option
from stopsql.notes import in_prose

NO_LIST = "none"
SAME, TOO_FEW = "makes no clear difference to", "has too few cases to be judged on"
TITLES = {
    "terms": "words on the list",
    "tokens_removed": "share of the text removed",
    "postings_removed": "share of a search index's entries removed",
    "documents_emptied": "documents left with no word",
    "stability": "overlap of the lists from two random halves of the corpus",
    "accuracy_naive_bayes": "a naive Bayes classifier's accuracy",
    "accuracy_linear": "a linear classifier's accuracy",
    "accuracy_neural": "a neural network's accuracy",
    "clustering_nmi": "the agreement of clusters with the labels",
    "topic_coherence": "the coherence of topics",
    "topic_diversity": "the diversity of topics",
    "topic_nmi": "the agreement of topics with the labels",
    "queries_emptied": "queries left with no word",
    "map": "search precision over all results (MAP)",
    "ndcg@10": "the quality of the first ten search results (nDCG)",
}
RESAMPLES = 2000
Scores = NDArray[np.float64]
Interval = Callable[[Scores], tuple[float, float] | None]
SCHEMA = {"list": pl.String, "measure": pl.String, "value": pl.Float64, "low": pl.Float64, "high": pl.Float64}


@dataclass
class Results:
    rows: list[tuple[str, str, float, float | None, float | None]] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    changed_queries: list[pl.DataFrame] = field(default_factory=list)  # of each list

    def add(self, name: str, measure: str, value: float, interval: tuple[float, float] | None = None) -> None:
        low, high = interval or (None, None)
        self.rows.append((name, measure, float(value), low, high))

    def add_mean(self, name: str, measure: str, scores: Scores, interval: Interval) -> None:
        bounds, least = interval(scores), -1 if measure == "topic_coherence" else 0
        self.add(name, measure, scores.mean(), bounds and (max(bounds[0], least), bounds[1]))

    def compare(self, measure: str, scores: Mapping[str, Scores], interval: Interval) -> None:
        """Every list was scored on the same items, so its change from no list is taken item by item."""
        for name, own in scores.items():
            self.add_mean(name, measure, own, interval)
        for name, own in scores.items():
            if name != NO_LIST:
                change = own - scores[NO_LIST]
                self.add(name, f"{measure}_change", change.mean(), interval(change))

    def frame(self) -> pl.DataFrame:
        order = list(dict.fromkeys(row[1] for row in self.rows))
        return pl.DataFrame(sorted(self.rows, key=lambda row: order.index(row[1])), SCHEMA, orient="row")

    def of_list(self, name: str) -> list[tuple[str, float, float | None, tuple[float, ...] | None]]:
        """A row per measure: its title, the list's value, the value with no list, and the change with its interval."""
        figures = {(row[0], row[1]): row[2:] for row in self.rows}
        return [
            (
                TITLES[measure],
                figures[name, measure][0],
                figures.get((NO_LIST, measure), [None])[0],
                figures.get((name, f"{measure}_change")),  # type: ignore[misc]
            )
            for measure in TITLES
            if (name, measure) in figures
        ]

    def conclusions(self) -> list[Message]:
        verdicts: dict[str, dict[str, list[str]]] = {}
        for name, measure, _, low, high in self.rows:
            if measure.endswith("_change"):
                effect = _effect(low, high)
                verdicts.setdefault(name, {}).setdefault(effect, []).append(measure.removesuffix("_change"))
        if not verdicts:
            return [
                t"No task was measured, so this shows only what a list removes. "
                t"Labels or {option('qrels')} would show more."
            ]
        sentences: list[Message] = [
            f"Compared with using no list, {name} "
            + ". It ".join(f"{how} {in_prose([TITLES.get(m, m) for m in effects[how]])}" for how in sorted(effects))
            + "."
            for name, effects in verdicts.items()
        ]
        if not any("improves" in effects or TOO_FEW in effects for effects in verdicts.values()):
            sentences.append("On these tasks a list gives no clear gain, so it would only save space.")
        return sentences


def _effect(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return TOO_FEW
    if low > 0:
        return "improves"
    return "worsens" if high < 0 else SAME


def bootstrap(seed: int, groups: NDArray[np.integer] | None = None) -> Interval:
    """Resamples items, or whole groups of them."""

    def interval(scores: Scores) -> tuple[float, float] | None:
        members = np.arange(len(scores)) if groups is None else np.unique(groups, return_inverse=True)[1]
        sums, sizes = np.bincount(members, scores), np.bincount(members)
        if len(sums) < 5:
            return None
        random = np.random.default_rng(seed)
        draws = (random.integers(len(sums), size=len(sums)) for _ in range(RESAMPLES))
        low, high = np.quantile([sums[drawn].sum() / sizes[drawn].sum() for drawn in draws], [0.025, 0.975])
        return float(low), float(high)

    return interval


def student(scores: Scores) -> tuple[float, float]:
    """For a handful of repeated runs."""
    from scipy.stats import t

    margin = t.ppf(0.975, len(scores) - 1) * scores.std(ddof=1) / np.sqrt(len(scores))
    return float(scores.mean() - margin), float(min(scores.mean() + margin, 1))

"""The lists that are compared, and the same lists as a part of the corpus would have given them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from stopsql.evaluation.results import Results, student
from stopsql.lists import stop_list
from stopsql.lists.stop_list import Choice
from stopsql.loading import parts
from stopsql.store import Database

HALVINGS = 5
Lists = dict[str, frozenset[str]]


@dataclass(frozen=True)
class Contenders:
    db: Database
    recipes: Mapping[str, Choice | frozenset[str]]

    def of_whole(self) -> Lists:
        return {
            name: frozenset(stop_list.read(self.db, recipe, in_order=False)["term"])
            if isinstance(recipe, Choice)
            else recipe
            for name, recipe in self.recipes.items()
        }

    def of_parts(self, doc_ids: Iterable[pl.Series]) -> list[Lists]:
        return list(parts.drawn(self.db, doc_ids, lambda part: Contenders(part, self.recipes).of_whole()))

    def measure_stability(self, documents: pl.DataFrame, seed: int, results: Results) -> None:
        """The share of terms that the lists of two halves have in common (Jaccard). Copies stay together."""
        texts = documents.group_by("content_hash", maintain_order=True).agg("doc_id", pl.first("label"))
        # Each label is shared between the halves. Labels of one text are pooled, or their order would fix every deal.
        texts = texts.with_columns(label=pl.when(pl.len().over("label") > 1).then("label"))
        if len(texts) < 4:
            results.notes.append("Stability needs four different documents or more.")
            return
        overlaps: dict[str, list[float]] = {name: [] for name, r in self.recipes.items() if isinstance(r, Choice)}
        random = np.random.default_rng(seed)
        deals = (texts[random.permutation(len(texts))].sort("label", maintain_order=True) for _ in range(HALVINGS))
        halves = self.of_parts(
            dealt["doc_id"].gather_every(2, half).explode(empty_as_null=False) for dealt in deals for half in (0, 1)
        )
        for one, other in zip(halves[::2], halves[1::2], strict=True):
            for name, found in overlaps.items():
                if either := one[name] | other[name]:
                    found.append(len(one[name] & other[name]) / len(either))
        for name, found in overlaps.items():
            if len(found) == HALVINGS:
                results.add_mean(name, "stability", np.array(found), student)

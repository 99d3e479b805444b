"""What the translations of a language's words say of them."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from stopsql.text.profiles import profile

ROUNDS = 6
LEAST_SENTENCES = 5  # for a word of a pivot
NEAREST = 8  # pivots


def incidence(rows, columns, shape):
    matrix = sparse.csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)
    return matrix.sign()


def phi(both, one, other, total):
    """The correlation of two things that are in `one` and `other` of `total` sentences, and together in `both`."""
    return (both * total - one * other) / (one * (total - one) * other * (total - other) + 1e-9) ** 0.5


def english_links(words, english):
    """`term`, `english` and `links`: how often one translates the other.

    This is IBM's Model 1 (Brown et al., 1993), run both ways at once, with a liking for words in similar places.
    """
    theirs = english.select("sentence", english="term", english_place="place").with_row_index("english_word")
    pairs = words.with_row_index("word").join(theirs, on="sentence", maintain_order="left_right")
    own, other = (pairs[column].rank("dense").to_numpy().astype(np.int64) for column in ("term", "english"))
    distinct, first, pair = np.unique(own << 32 | other, return_index=True, return_inverse=True)
    sides = [
        (pairs["word"].to_numpy(), distinct & 0xFFFFFFFF),
        (pairs.select(pl.struct("text", "english_word").rank("dense")).to_series().to_numpy(), distinct >> 32),
    ]
    nearness, links = np.exp(-1.5 * (pairs["place"] - pairs["english_place"]).abs().to_numpy()), None
    for _ in range(ROUNDS):
        both_ways = np.ones(len(pairs))
        for token, given in sides:
            chance = nearness if links is None else nearness * (links / (np.bincount(given, links) + 0.3)[given])[pair]
            both_ways *= chance / np.bincount(token, chance)[token]
        links = np.bincount(pair, np.sqrt(both_ways))
    return pairs[first].select("term", "english", links=links)


@dataclass
class Pivots:
    """The words of the languages that have a lexicon, whose kinds are known."""

    tags: list[str]
    in_sentence: sparse.csr_matrix  # a row per sentence, a column per word
    pivot: np.ndarray  # by word
    function_score: np.ndarray

    @classmethod
    def of(cls, words_by_language, lexicon):
        tags, tables = sorted(set(words_by_language) & set(lexicon["language"])), []
        for number, tag in enumerate(tags):
            is_closed = pl.col("term").is_in([*profile(tag).closed_words, *profile(tag).negations])
            found = words_by_language[tag].select("sentence", "term").unique(maintain_order=True)
            tables.append(
                found.filter(pl.len().over("term") >= LEAST_SENTENCES)
                .join(lexicon.filter(language=tag), on="term", how="left", maintain_order="left")
                .select(
                    "sentence",
                    "term",
                    pivot=number,
                    score=pl.when(is_closed).then(1.0).otherwise(pl.col("function_count") / pl.col("count")),
                )
            )
        table = pl.concat(tables).with_columns(word=pl.struct("pivot", "term").rank("dense") - 1)
        words = table.unique("word").sort("word")
        in_sentence = incidence(table["sentence"], table["word"], (table["sentence"].max() + 1, len(words)))
        return cls(tags, in_sentence, words["pivot"].to_numpy(), words["score"].fill_null(0).to_numpy())

    def features(self, tag, words, terms):
        """Of `terms`, by every other pivot; and by the distant ones alone, as if the language had no known relative."""
        texts = words.unique("text").sort("text")
        words = words.join(terms.to_frame().with_row_index("row"), on="term")
        ours = incidence(
            words["row"], words["text"].replace_strict(texts["text"], range(len(texts))), (len(terms), len(texts))
        )
        theirs = self.in_sentence[texts["sentence"].to_numpy()]
        together = (ours @ theirs).tocoo()
        row, word, both = (values[together.data >= 2] for values in (together.row, together.col, together.data))
        strength = phi(both, ours.sum(1).A1[row], theirs.sum(0).A1[word], len(texts)).clip(0)
        score, cell = self.function_score[word], row * len(self.tags) + self.pivot[word]

        def by_pivot(combine, values):
            combine.at(cells := np.zeros(len(terms) * len(self.tags)), cell, values)
            return cells.reshape(len(terms), -1)

        found = {
            "function": by_pivot(np.maximum, strength * (score >= 0.5)),
            "content": by_pivot(np.maximum, strength * (score < 0.5)),
            "weight": by_pivot(np.add, strength**4),
            "weighted": by_pivot(np.add, strength**4 * score),
        }
        closeness = np.maximum(found["function"], found["content"])[:300].mean(0)
        others = [pivot for pivot in np.argsort(-closeness, kind="stable") if self.tags[pivot] != tag]
        return [
            _over_pivots(**{name: cells[:, some] for name, cells in found.items()})
            for some in (others, others[NEAREST:])
        ]


def _over_pivots(function, content, weight, weighted):
    """The pivots come nearest first."""
    near = slice(3)
    return pl.DataFrame(
        {
            "function": function.mean(1),
            "content": content.mean(1),
            "best_function": function.max(1),
            "best_content": content.max(1),
            "lead": function.max(1) - content.max(1),
            "near_lead": (function - content)[:, near].mean(1),
            "votes": (function > content).mean(1),
            "mean_score": (weighted / (weight + 1e-6)).mean(1),
            "pooled_score": weighted.sum(1) / (weight.sum(1) + 1e-6),
            "near_score": weighted[:, near].sum(1) / (weight[:, near].sum(1) + 1e-6),
        }
    )

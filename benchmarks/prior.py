"""The prior: how much a word looks like a function word to a multilingual model, and how to weigh that."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from huggingface_hub import hf_hub_download
from lexicon import by_language, grammar_words
from safetensors import safe_open
from sklearn.linear_model import LogisticRegression
from treebanks import language, tagged_words, word_classes

from stopsql import Corpus, store
from stopsql.budget import Budget
from stopsql.text.profiles import profile
from stopsql.text.segmenter import UNSPACED
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

MODEL = "FacebookAI/xlm-roberta-base"
# The model never read these, so their words would only be noise to learn from.
UNKNOWN_TO_THE_MODEL = {"bm", "myv", "pcm", "sme", "yo"}
FOLDS = 5


@dataclass
class Teacher:
    terms: pl.Series
    vectors: np.ndarray
    labels: pl.DataFrame  # language, row, is_function, is_grammar, is_negation
    lessons: dict  # by treebank: its grammar scores, and its words' classes

    @classmethod
    def of(cls, folder):
        terms, vectors = embeddings()
        rows = terms.to_frame().with_row_index("row")
        labels = pl.concat(labels_of(folder, code, names) for code, names in by_language(folder).items())
        labels = labels.filter(~pl.col("language").is_in(UNKNOWN_TO_THE_MODEL)).join(rows, on="term")
        return cls(terms, vectors, labels, dict(lessons(folder)))

    def prior(self, without=()):
        """`log_odds` in steps of a quarter, and whether the word is like the negations of other languages."""
        labels = self.labels.filter(~pl.col("language").is_in(list(without)))
        function = self._head(labels, "is_function", strength=0.3)
        negation = self._head(labels.filter("is_grammar"), "is_negation", strength=1)
        return pl.DataFrame(
            {
                "term": self.terms,
                "log_odds": (np.round(4 * function) / 4 + 0.0).astype(np.float32),
                "is_like_negation": (negation > np.log(0.2 / 0.8)) & (function > -3),
            }
        )

    def weighing(self, without=()):
        """Each treebank is scored by a prior that never saw its language, as a user's language may be."""
        codes = sorted(set(map(language, self.lessons)) - set(without))
        tables = []
        with store.in_memory(Budget()) as db:
            for fold in (codes[start::FOLDS] for start in range(FOLDS)):
                prior = self.prior([*without, *fold])
                for name, (scores, classes) in self.lessons.items():
                    if language(name) in fold:
                        terms = db.frame_of_step("weighed_features", grammar_scores=scores, prior=prior)
                        terms = terms.join(scores.filter(pl.col("occurrences") >= 3), on="term").join(
                            classes, on="term"
                        )
                        tables.append(terms.sort("frequency_rank"))
        table = pl.concat(tables).filter(pl.col("kind") != "other")
        features = table.select("corpus", "prior", "has_prior", "rarity")
        weight = (300 / table["frequency_rank"]).sqrt().clip(upper_bound=1)
        fitted = _regression(10).fit(features.to_numpy(), table["kind"] == "function", sample_weight=weight)
        weights = np.round([*fitted.coef_[0], *fitted.intercept_], 2)
        return pl.DataFrame([list(weights)], schema=[*features.columns, "constant"], orient="row")

    def _head(self, labels, column, strength):
        words = labels.group_by("row").agg(pl.col(column).mean() >= 0.5).sort("row")
        fitted = _regression(strength).fit(self.vectors[words["row"].to_numpy()].astype(float), words[column])
        return np.concatenate([fitted.decision_function(part) for part in np.array_split(self.vectors, 20)])


def _regression(strength):
    """Newton's method converges to the last digits, so that another machine rounds to the same table."""
    return LogisticRegression(alpha=1 / strength, solver="newton-cholesky", tol=1e-10)


def embeddings():
    """The words that are one piece of the model's vocabulary, and their standardised input vectors."""
    vocabulary = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    pieces = pl.DataFrame(vocabulary, schema=["piece", "log_rate"], orient="row").with_row_index("row")
    words = pieces.filter(pl.col("piece").str.contains(rf"^▁[\p{{L}}\p{{M}}]+$|^[{UNSPACED}]+$"))
    words = words.with_columns(word=pl.col("piece").str.strip_prefix("▁"))
    words = words.with_columns(term=Tokenizer(Settings()).normalise(words["word"])).drop_nulls("term")
    # Of a term's pieces, the one in small letters speaks for it, and then the commonest.
    words = words.sort("term", pl.col("word") != pl.col("term"), -pl.col("log_rate"), "row")
    words = words.unique("term", keep="first", maintain_order=True)
    with safe_open(hf_hub_download(MODEL, "model.safetensors"), "np") as tensors:
        vectors = tensors.get_tensor("roberta.embeddings.word_embeddings.weight")[words["row"].to_numpy()]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0, dtype=float)
    vectors /= vectors.std(axis=0, dtype=float) * np.sqrt(vectors.shape[1])
    return words["term"], vectors


def labels_of(folder, code, names):
    tagged = tagged_words(folder, names, code).filter(pl.col("count") >= 2)
    terms = pl.concat([tagged["term"], pl.Series("term", grammar_words(code))]).unique().to_frame()
    is_grammar = pl.col("term").is_in(grammar_words(code))
    return terms.with_columns(
        language=pl.lit(code),
        is_function=is_grammar | pl.col("term").is_in(tagged.filter(kind="function")["term"].implode()),
        is_grammar=is_grammar,
        is_negation=pl.col("term").is_in(profile(code).negations),
    )


def lessons(folder):
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Corpus(Path(scratch, "lesson.duckdb"))
        for code, names in by_language(folder).items():
            for name in names if code not in UNKNOWN_TO_THE_MODEL else []:
                corpus.load(folder / f"{name}.parquet", lang=code, corpus_only=True, replace=True)
                scores = corpus.query("select term, frequency_rank, occurrences, grammar_score from grammar_scores")
                yield name, (scores, word_classes(folder, [name], code))

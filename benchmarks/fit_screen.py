"""Fits the screen's weights. The features come from the product's own SQL.

python benchmarks/fit_screen.py TREEBANK_FOLDER data/screen/weights.csv
"""

import argparse
import tempfile
import warnings
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from treebanks import language, word_classes

from stopsql import Corpus, store
from stopsql.store.seeds import screen_weights

TREEBANKS = [
    *["ar_pud", "de_gsd", "en_ewt", "es_gsd", "fa_perdt", "fa_seraji", "fi_tdt", "fr_gsd", "hi_pud", "id_csui"],
    *["id_gsd", "ja_gsd", "ko_kaist", "pa_puntb", "ru_gsd", "th_tud", "tr_boun", "vi_vtb", "zh_gsd"],
]
NETWORKS, UNITS = 4, 12  # averaged into one wider network, which is steadier than any of them
EXAMPLES, NOISE = 60_000, 0.1


@dataclass
class Lesson:
    language: str
    db: store.Database
    classes: pl.DataFrame
    measured: dict  # the steps that no weight changes, as stand-ins


def as_users_bring_it(texts):
    """The text as it is; as one-sentence documents; without punctuation; and half of it."""
    lower = texts.str.to_lowercase()
    yield texts
    yield lower.str.extract_all(r"\P{Sentence_Terminal}+\p{Sentence_Terminal}*").explode(empty_as_null=False)
    yield lower.str.replace_all(r"[\p{P}\p{S}\p{N}\s--['’]]+", " ")
    yield lower.gather_every(2)


@contextmanager
def lessons(folder):
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        found = []
        for name in TREEBANKS:
            classes = word_classes(folder, [name], language(name)).filter(pl.col("kind") != "other")
            for texts in as_users_bring_it(pl.read_parquet(folder / f"{name}.parquet")["text"]):
                corpus = Corpus(Path(scratch, f"{len(found)}.duckdb"))
                corpus.load(texts.to_frame("text"), lang=language(name), corpus_only=True)
                db = stack.enter_context(store.reading(corpus.path))
                measured = {step: db.frame_of_step(step) for step in ["pairs", "judged_words", "first_features"]}
                found.append(Lesson(language(name), db, classes, measured))
        yield found


def fit(lessons):
    first = fit_pass(lessons, "first_features", 1)
    second = fit_pass(lessons, "second_features", 2, screen_weights=screen_weights(first))
    weights = pl.concat([first, second], how="diagonal")
    return weights.select("pass", "output", "bias", *sorted(weights.columns[3:]))


def fit_pass(lessons, step, number, **stand_ins):
    """Every language weighs the same, and words past the 300th weigh less."""
    per_language, tables = Counter(lesson.language for lesson in lessons), []
    for lesson in lessons:
        table = lesson.db.frame(
            "select term, frequency_rank, feature, round(value, 4) as value from features "
            "join judged_words using (word) where word_n >= 5",
            features=lesson.db.frame_of_step(step, **lesson.measured, **stand_ins),
            judged_words=lesson.measured["judged_words"],
        )
        weight = (300 / pl.col("frequency_rank")).sqrt().clip(upper_bound=1)
        tables.append(
            table.pivot("feature", values="value", sort_columns=True)
            .join(lesson.classes, on="term")
            .sort("frequency_rank")
            .with_columns(weight=weight / weight.sum() / per_language[lesson.language])
        )
    table = pl.concat(tables)
    features = table.drop("term", "frequency_rank", "kind", "weight")
    chance, is_function = table["weight"].to_numpy(), (table["kind"] == "function").to_numpy()

    units, constant = [], 0.0
    for seed in range(NETWORKS):
        random = np.random.default_rng(seed)
        drawn = random.choice(len(table), EXAMPLES, p=chance / chance.sum())
        examples = features.to_numpy()[drawn] + random.normal(0, NOISE, (EXAMPLES, features.width))
        network = MLPClassifier((UNITS,), alpha=0.1, batch_size=256, learning_rate_init=0.003, max_iter=15)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
            network.set_params(random_state=seed).fit(examples, is_function[drawn])
        (inward, outward), (biases, (intercept,)) = network.coefs_, network.intercepts_
        units.append(np.column_stack([outward / NETWORKS, biases, inward.T]))
        constant += intercept / NETWORKS
    units.append([[constant, 1.0] + [0.0] * features.width])  # a unit that is always 1 carries the constant
    weights = pl.DataFrame(np.vstack(units).round(4), schema=["output", "bias", *features.columns], orient="row")
    return weights.insert_column(0, pl.lit(number).alias("pass"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    with lessons(arguments.treebanks) as every_lesson:
        fit(every_lesson).write_csv(arguments.output)

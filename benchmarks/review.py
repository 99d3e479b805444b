"""How fast a review completes a list, with a treebank's tags as the reader.

python benchmarks/review.py DATA_FOLDER [--only judges tuning]

The reader answers the first 50 rows of six sheets. The review's settings were chosen on `tuning`.
"""

import argparse
import logging
from pathlib import Path

import polars as pl
from treebanks import word_classes

from stopsql import Corpus, store
from stopsql.notes import log
from stopsql.output.tables import table

SHEETS, ROWS = 6, 50
JUDGES = ["br_keb", "bxr_bdt", "gv_cadhan", "hsb_ufal"]
TUNING = [
    "bm_crb",
    "myv_jr",
    "sme_giella",
    "yo_ytb",
    "kk_ktb",
    "gd_arcosg",
    "pl_pud",
    "be_hse",
    "jv_csui",
    "lt_alksnis",
]
TUNING += [
    "sk_snk",
    "da_ddt",
    "tr_imst",
    "ug_udt",
    "fi_tdt",
    "hy_armtdp",
    "ka_glc",
    "hi_hdtb",
    "es_ancora",
    "is_modern",
]
TUNING_WORDS = 9000  # as much text as a small language may have
SUITES = {"judges": ("judges", JUDGES, False), "tuning": ("treebanks", TUNING, True)}


def reviewed(folder, name, is_for_tuning):
    """A row before the first sheet, and after each. Coverage is among the 1,000 most frequent terms."""
    corpus = Corpus(":memory:")
    texts = pl.read_parquet(folder / f"{name}.parquet")
    if is_for_tuning:
        texts = texts.filter(pl.col("text").str.count_matches(r"\S+").cum_sum() < TUNING_WORDS)
    tokens = corpus.load(texts, corpus_only=is_for_tuning)["tokens"].item()
    is_function = pl.col("term").is_in(word_classes(folder, [name]).filter(kind="function")["term"].implode())
    terms = corpus.rank(None, "frequency")
    for sheets in range(SHEETS + 1):
        if sheets:
            sheet = corpus.review().head(ROWS)
            corpus.review(
                apply=sheet.with_columns(decision=pl.when(is_function).then(pl.lit("stop")).otherwise(pl.lit("keep")))
            )
        is_listed = pl.col("term").is_in(corpus.stop_words())
        function = terms.head(1000).filter(is_function)
        with store.reading(corpus.path) as db:
            foretold = db.frame_of_step("progress", seen=terms.select("term").clear())["share_to_come"].item()
        yield {
            "corpus": name,
            "answers": sheets * ROWS,
            "word_coverage": 100 * len(function.filter(is_listed)) / len(function),
            "token_coverage": 100 * function.filter(is_listed)["frequency"].sum() / function["frequency"].sum(),
            "text_foretold": 100 * foretold,
            "text_left": 100 * terms.filter(is_function, ~is_listed)["frequency"].sum() / tokens,
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES))
    arguments = parser.parse_args()
    log.setLevel(logging.ERROR)
    for suite in arguments.only:
        folder, names, is_for_tuning = SUITES[suite]
        rows = pl.DataFrame([row for name in names for row in reviewed(arguments.data / folder, name, is_for_tuning)])
        words = rows.with_columns(pl.col("word_coverage").round(1)).pivot(
            "answers", index="corpus", values="word_coverage"
        )
        means = rows.group_by("answers", maintain_order=True).agg(pl.exclude("corpus").mean().round(1))
        print(f"# {suite}\n\n{table(words)}\n{table(means)}", flush=True)

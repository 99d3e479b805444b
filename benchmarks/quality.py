"""How many content words each method lets in, by the treebanks' tags.

python benchmarks/quality.py DATA_FOLDER

Each language is judged by weights that were fitted without it.
"""

import argparse
import tempfile
from pathlib import Path

import polars as pl
from fit_screen import fit, lessons
from treebanks import language, word_classes

from stopsql import Corpus, StopsqlError, store
from stopsql.budget import Budget
from stopsql.output.tables import table
from stopsql.ranking.methods import METHODS
from stopsql.store import derived
from stopsql.store.seeds import screen_weights

JUDGES = {
    **dict.fromkeys(["ar_ant", "ar_sanad_khaleej"], ("ar_padt", "ar_pud")),
    **dict.fromkeys(["en_bbc", "en_cranfield"], ("en_ewt", "en_gum")),
    "fr_masakhanews": ("fr_gsd",),
    "hi_bbc": ("hi_hdtb", "hi_pud"),
    "ja_livedoor": ("ja_gsd",),
    **dict.fromkeys(["pa_bible", "pa_indicnlp_news", "pa_l3cube_news"], ("pa_puntb",)),
    "th_thaigov": ("th_tud",),
    "tr_ttc3600": ("tr_boun", "tr_imst"),
    "zh_thucnews": ("zh_gsd",),
}


def held_out_corpora(data, scratch):
    with lessons(data / "treebanks") as taught:
        codes = sorted(set(map(language, JUDGES)))
        weights = {code: fit([lesson for lesson in taught if lesson.language != code]) for code in codes}
    for name in JUDGES:
        corpus = Corpus(scratch / f"{name}.duckdb")
        corpus.load(data / "corpora" / f"{name}.parquet", replace=True)
        with store.writing(corpus.path, Budget()) as db:
            derived.store(db, screen_weights=screen_weights(weights[language(name)]))
        yield name, corpus


def kinds(terms, classes):
    return terms.join(classes, on="term", how="left", maintain_order="left")["kind"].fill_null("unjudged")


def judge_rankings(corpus, classes):
    for method in METHODS:
        try:
            found = kinds(corpus.rank(100, method), classes)
        except StopsqlError:  # chi2, where there are no labels
            continue
        yield {"method": method} | {
            f"{kind}_{top}": (found[:top] == kind).sum()
            for top in (50, 100)
            for kind in ("intruder", "function", "unjudged")
        }


def judge_list(corpus, classes):
    listed = corpus.query("select term from stop_list")
    frequent = corpus.rank(500, "frequency").join(classes, on="term").filter(kind="function")
    covered = {verdict: frequent.filter(verdict=verdict)["frequency"].sum() for verdict in ("stop", "review")}
    return {
        "length": len(listed),
        "intruders_%": 100 * (kinds(listed, classes) == "intruder").mean(),
        "unjudged_%": 100 * (kinds(listed, classes) == "unjudged").mean(),
        "coverage_%": 100 * covered["stop"] / frequent["frequency"].sum(),
        "with_review_%": 100 * sum(covered.values()) / frequent["frequency"].sum(),
    }


def main(data, scratch):
    rankings, lists = [], []
    for name, corpus in held_out_corpora(data, scratch):
        classes = word_classes(data / "treebanks", JUDGES[name])
        rankings += [{"corpus": name} | row for row in judge_rankings(corpus, classes)]
        lists.append({"corpus": name} | judge_list(corpus, classes))
    rankings, lists = pl.DataFrame(rankings), pl.DataFrame(lists)
    print(table(rankings))
    print(table(rankings.drop("corpus").group_by("method", maintain_order=True).mean()))
    print(table(pl.concat([lists, lists.mean().fill_null("mean")], how="vertical_relaxed")))

    cranfield = data / "corpora" / "en_cranfield"
    search = Corpus(scratch / "en_cranfield.duckdb").evaluate(
        "alajmi", queries=f"{cranfield}.queries.tsv", qrels=f"{cranfield}.qrels.tsv"
    )
    print(table(search.filter(pl.col("measure").str.starts_with("map"))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder to leave the databases in")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(arguments.data, arguments.keep or Path(folder))

"""How clean and how complete the lists are, by the treebanks' tags, beside the curated lists.

python benchmarks/quality.py DATA_FOLDER [--only shipped judges held_out] [--keep FOLDER]

It needs the extras `fit` and `evaluate`, and the packages spacy and stopwordsiso for their lists.
"""

import argparse
import logging
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

import fit_screen
import polars as pl
from treebanks import language, word_classes

from stopsql import Corpus, StopsqlError, store
from stopsql.budget import Budget
from stopsql.lists.lookup import look_up
from stopsql.notes import log
from stopsql.output.tables import table
from stopsql.ranking.methods import METHODS
from stopsql.store import derived
from stopsql.store.seeds import evidence, profile_words, screen_weights
from stopsql.text.profiles import profile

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
# No shipped table was made from these.
INDEPENDENT_JUDGES = {"ar": "ar_padt", "en": "en_gum", "hi": "hi_hdtb", "tr": "tr_imst"}
# The prior's form, the features and the bars were chosen without looking at these languages' figures.
SET_ASIDE = {"fr", "hi", "zh"}
IN_NO_TABLE = {"br", "bxr", "gv", "hsb"}  # of the judges


def judged(corpus, listed, classes, code):
    """Among the 2,000 most frequent terms. A negation counts as covered, since it is held back on purpose."""
    terms = corpus.rank(2000, "frequency").join(classes, on="term", how="left", maintain_order="left")
    is_listed = pl.col("term").is_in(list(listed))
    function = terms.head(1000).filter(kind="function")
    covered = function.filter(is_listed | pl.col("term").is_in(profile(code).negations))
    return {
        "length": len(terms.filter(is_listed)),
        "intruders": 100 * terms.filter(is_listed)["kind"].eq_missing("intruder").mean(),
        "in_whole_list": 100 * len(classes.filter(is_listed, kind="intruder")) / len(listed),
        "token_coverage": 100 * covered["frequency"].sum() / function["frequency"].sum(),
        "word_coverage": 100 * len(covered) / len(function),
        "negations": len(terms.filter(is_listed, pl.col("term").is_in(profile(code).negations))),
    }


def curated(data, corpus, code):
    import stopwordsiso

    lists = {}
    if code != "pa":
        lists["spaCy"] = import_module(f"spacy.lang.{code}.stop_words").STOP_WORDS
        lists["stopwords-iso"] = stopwordsiso.stopwords(code)
    if (nltk := data / "stoplists" / f"{code}_nltk.txt").exists():
        lists["NLTK"] = nltk.read_text(encoding="utf-8").split()
    with store.reading(corpus.path) as db:
        elided = profile(code).elisions
        return {
            name: set(look_up(db, [*words, *(f"{word}'" for word in words if word in elided)])["term"].drop_nulls())
            for name, words in lists.items()
        }


def loaded(source, scratch, **options):
    corpus = Corpus(scratch / f"{source.stem}.duckdb")
    corpus.load(source, replace=True, **options)
    return corpus


def show(title, rows):
    """Each curated list is set beside ours on the corpora that it has a language for."""
    rows = pl.DataFrame(rows).with_columns(pl.col(pl.Float64).round(1))
    ours, means = rows.filter(list="stopsql"), []
    is_aside = pl.col("corpus").str.extract("^([a-z]+)").is_in(SET_ASIDE)
    groups = {"all": ours, "set aside": ours.filter(is_aside), "not set aside": ours.filter(~is_aside)}
    for (name,), theirs in rows.remove(list="stopsql").group_by("list", maintain_order=True):
        groups[f"beside {name}"] = pl.concat([ours.join(theirs, on="corpus", how="semi"), theirs])
    for name, group in groups.items():
        by_list = group.group_by("list", maintain_order=True).agg(pl.len(), pl.exclude("corpus").mean().round(1))
        means.append(by_list.insert_column(0, pl.lit(name).alias("corpora")))
    print(f"\n# {title}\n\n{table(rows)}\n{table(pl.concat(means))}", flush=True)


def shipped(data, scratch):
    rows = []
    for name in (name for name in JUDGES if language(name) in INDEPENDENT_JUDGES):
        code, corpus = language(name), loaded(data / "corpora" / f"{name}.parquet", scratch)
        classes = word_classes(data / "treebanks", [INDEPENDENT_JUDGES[code]], code)
        for title, listed in ({"stopsql": corpus.stop_words()} | curated(data, corpus, code)).items():
            rows.append({"corpus": name, "list": title} | judged(corpus, listed, classes, code))
    show("All the evidence, as shipped, judged by a treebank that it was not made from", rows)

    cranfield = data / "corpora" / "en_cranfield"
    search = Corpus(scratch / "en_cranfield.duckdb").evaluate(
        "alajmi",
        lists=data / "stoplists" / "en_nltk.txt",
        queries=f"{cranfield}.queries.tsv",
        qrels=f"{cranfield}.qrels.tsv",
    )
    print(table(search.filter(pl.col("measure").str.starts_with("map"))))


@cache
def teacher(data):
    from prior import Teacher

    return Teacher.of(data / "treebanks")


def judge_again(corpus, **stand_ins):
    with store.writing(corpus.path, Budget()) as db:
        derived.store(db, **stand_ins)


def forget_language(corpus, **stand_ins):
    """With no markers, no language is recognised, so no profile, lexicon or translation is used."""
    judge_again(corpus, markers=evidence("markers", None).clear(), **stand_ins)


def judges(data, scratch):
    """Treebanks that no table and no profile was made from, each loaded with no flags and judged by its own tags."""
    rows = {"as shipped": [], "with their profiles switched off": [], "that nothing recognises": []}
    for source in sorted((data / "judges").glob("*.parquet")):
        code, corpus = language(source.stem), loaded(source, scratch)
        classes = word_classes(data / "judges", [source.stem], None if code in IN_NO_TABLE else code)
        named = corpus.query("select 100 * count(language) / count(*) from documents").item()
        row = {"corpus": source.stem, "list": "stopsql", "documents_named": named}
        title = "that nothing recognises" if code in IN_NO_TABLE else "as shipped"
        rows[title].append(row | judged(corpus, corpus.stop_words(), classes, code))
        if code not in IN_NO_TABLE:
            judge_again(
                corpus, profile_words=profile_words(corpus.query("from settings"), pl.DataFrame({"language": []}))
            )
            rows["with their profiles switched off"].append(row | judged(corpus, corpus.stop_words(), classes, code))
    for title, some in rows.items():
        show(f"The judges {title}", some)


def held_out(data, scratch):
    codes = sorted(set(map(language, JUDGES)))
    with fit_screen.lessons(data / "treebanks") as taught:
        screens = {code: fit_screen.fit([one for one in taught if one.language != code]) for code in codes}
    priors, weighing = {code: teacher(data).prior([code]) for code in codes}, teacher(data).weighing(codes)
    rows, rankings = [], []
    for name, judges in JUDGES.items():
        code, corpus = language(name), loaded(data / "corpora" / f"{name}.parquet", scratch)
        forget_language(corpus, screen_weights=screen_weights(screens[code]), prior=priors[code], weighing=weighing)
        classes = word_classes(data / "treebanks", judges, code)
        for title, listed in ({"stopsql": corpus.stop_words()} | curated(data, corpus, code)).items():
            rows.append({"corpus": name, "list": title} | judged(corpus, listed, classes, code))
        rankings += judged_rankings(corpus, classes)
    show("The prior and the corpus, fitted without the language", rows)
    print(table(pl.DataFrame(rankings).group_by("method").mean().sort("intruder_100")))


def judged_rankings(corpus, classes):
    for method in METHODS:
        try:
            kinds = corpus.rank(100, method).join(classes, on="term", how="left", maintain_order="left")["kind"]
        except StopsqlError:  # chi2, where there are no labels
            continue
        counts = {
            f"{kind}_{top}": (kinds[:top] == kind).sum() for top in (50, 100) for kind in ("intruder", "function")
        }
        yield {"method": method} | counts


SUITES = {suite.__name__: suite for suite in [shipped, judges, held_out]}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--keep", type=Path, help="a folder to leave the databases in")
    arguments = parser.parse_args()
    log.setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        for suite in arguments.only:
            SUITES[suite](arguments.data, arguments.keep or Path(folder))

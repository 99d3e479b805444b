"""Repeats both papers' experiments, and prints our tables beside theirs.

python benchmarks/papers.py DATA_FOLDER
"""

import sys
import tempfile
from pathlib import Path

import paper_tables as theirs
import polars as pl

from stopsql import Corpus

SHOWN = 10


def print_table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")


def beside(title, published, ours):
    shared = len(set(published) & set(ours[: len(published)]))
    return title, " ".join(published[:SHOWN]), " ".join(ours[:SHOWN]), f"{shared} of {len(published)}"


def ordered_by(corpus, column, among=None):
    pool = f"(from term_stats order by frequency desc, term limit {among})" if among else "term_stats"
    return corpus.query(f"select term from {pool} order by {column} desc, term limit 100")["term"].to_list()


def arabic(data, scratch):
    corpus = Corpus(scratch / "arabic.duckdb")
    corpus.load(data / "corpora" / "ar_sanad_khaleej.parquet", script="arabic")
    columns = ["mean_probability", "variance_probability", "entropy"]
    published = [sorted(theirs.ALAJMI, key=lambda word: -theirs.ALAJMI[word][i]) for i in range(3)]
    ours = [ordered_by(corpus, column) for column in columns]
    in_all_three = [word for word in ours[0][:20] if word in ours[1][:20] and word in ours[2][:20]]
    print_table(
        ["Arabic paper", "Theirs begins", "Ours begins", "In common"],
        [
            beside("1, frequency", theirs.ALAJMI_FREQUENT.split(), ordered_by(corpus, "frequency")),
            *map(beside, ["2, mean probability", "3, variance", "4, entropy"], published, ours, strict=True),
            beside("5, Borda", list(theirs.ALAJMI), corpus.rank()["term"].to_list()),
            beside("6, high in all three", list(theirs.ALAJMI)[:7], in_all_three),
        ],
    )

    english = Corpus(scratch / "english.duckdb")
    english.load(data / "corpora" / "en_bbc.parquet")
    rows = [("The paper, Arabic", "100%", "94%", "94%"), ("The paper, English", "96%", "95%", "92%")]
    for own, name in [(corpus, "ar_mohataher"), (corpus, "ar_nltk"), (english, "en_smart")]:
        for screen in (False, True):
            overlaps = own.compare(data / "stoplists" / f"{name}.txt", screen=screen)["share"][:3]
            rows.append((f"{'Screened' if screen else 'Unscreened'}, against {name}", *(f"{x:.0%}" for x in overlaps)))
    print_table(["Table 7, overlap with a general list", "Top 25", "Top 50", "Top 100"], rows)

    general = data / "stoplists" / "ar_mohataher.txt"
    results = corpus.evaluate("alajmi", 200, lists=general, stem=True, lang="ar")
    neural = results.filter(pl.col("measure").str.starts_with("accuracy_neural"))
    rows = []
    for (name,), figures in neural.group_by("list", maintain_order=True):
        (accuracy, _, _), *change = figures.select("value", "low", "high").rows()
        changed = "{:+.1%} ({:+.1%} to {:+.1%})".format(*change[0]) if change else ""
        rows.append((Path(name).stem, f"{accuracy:.1%}", changed))
    print_table(["List", "Neural network's accuracy", "Change from no list (95% interval)"], rows)


def punjabi(data, scratch):
    corpus = Corpus(scratch / "punjabi.duckdb")
    corpus.load(data / "corpora" / "pa_l3cube_news.parquet")
    print_table(
        ["Punjabi paper", "Theirs begins", "Ours begins", "In common"],
        [
            beside("1, frequency", theirs.PURI, ordered_by(corpus, "frequency")),
            beside("2, variance of counts", theirs.PURI_BY_VARIANCE.split(), ordered_by(corpus, "variance_count")),
            beside("3, mean probability", theirs.PURI_BY_MEAN.split(), ordered_by(corpus, "mean_probability")),
            beside("4, decision variable", theirs.PURI_BY_DECISION.split(), ordered_by(corpus, "decision", among=50)),
        ],
    )
    ranking = corpus.rank(200, "puri")
    singh = ranking.filter(term="ਸਿੰਘ").row(0, named=True)
    print(f"\nOf Table 1's 50 words, {len(set(theirs.PURI) & set(ranking['term'][:100]))} are in the top 100 of puri.")
    print(f"ਸਿੰਘ is at {singh['frequency_rank']} by frequency, and at {singh['rank']} by puri.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        arabic(Path(sys.argv[1]), Path(folder))
        punjabi(Path(sys.argv[1]), Path(folder))

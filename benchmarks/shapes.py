"""Makes corpora of other shapes and sizes from the real ones.

python benchmarks/shapes.py DATA_FOLDER SCRATCH_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

LETTERS = list("ابتثجحخدذرزسشصضطظعغفقكلمنهوي")


def one_line_documents(articles):
    words = articles["text"].str.split(" ").explode(empty_as_null=False)[:16_000_000]
    return words.reshape((1_000_000, 16)).arr.join(" ").to_frame("text")


def untidy_lines(articles):
    """A million lines as in a forum: with addresses, numbers and quote marks, and one in twenty with no word."""
    lines, chance = one_line_documents(articles)["text"], np.random.default_rng(0)
    kind, number = (pl.Series(chance.integers(most, size=len(lines))) for most in (20, 10**7))
    extras = [
        "> > {}",
        '"{}" https://forum.example.org/t/{}',
        "@user{1} {0}",
        "{} ({})",
        "{} me{}@example.org",
        "{1} :-)",
    ]
    return pl.DataFrame(
        {
            "text": [
                extras[k].format(line, n) if k < len(extras) else line
                for line, k, n in zip(lines, kind, number, strict=True)
            ]
        }
    )


def long_documents(articles):
    return articles.group_by(pl.int_range(pl.len()) % 12, maintain_order=True).agg(pl.col("text").str.join("\n"))


def huge_vocabulary(articles):
    """Five million words of random letters, nearly all different."""
    letters = pl.Series(LETTERS).gather(np.random.default_rng(0).integers(len(LETTERS), size=35_000_000))
    return letters.reshape((-1, 7)).arr.join("").reshape((-1, 200)).arr.join(" ").to_frame("text")


def ten_times(articles):
    """Each copy respells a part of the rarest words, so that the vocabulary grows as real text's would."""
    chunks = articles["text"].str.split(" ")
    counts = chunks.explode(empty_as_null=False).value_counts()
    rare = counts.filter(pl.col("count") <= 2)["text"].sort()
    for copy in range(10):
        changed = rare.sample(fraction=0.245 if copy else 0, seed=copy)
        text = chunks.list.eval(pl.element().replace(changed, LETTERS[copy] * 2 + changed)).list.join(" ")
        yield articles.with_columns(text=text + f" {copy}")


def make(data, folder):
    articles = pl.read_parquet(data / "corpora" / "ar_sanad_khaleej.parquet")
    for shape in [untidy_lines, long_documents, huge_vocabulary]:
        shape(articles).select("text").write_parquet(folder / f"{shape.__name__}.parquet")
    for number, copy in enumerate(ten_times(articles)):
        copy.write_parquet(folder / "ten_times" / f"{number}.parquet", row_group_size=5000, mkdir=True)
    for name in ["th_thaigov", "ja_livedoor"]:
        once = pl.read_parquet(data / "corpora" / f"{name}.parquet", columns=["text"])
        copies = pl.concat(once.select(pl.col("text") + f" {copy}") for copy in range(5))
        copies.write_parquet(folder / f"{name[:2]}_five_times.parquet", row_group_size=5000)
    articles.write_csv(folder / "large.csv")
    articles.write_ndjson(folder / "large.jsonl")
    for place, name in enumerate(["edited", "added", "more"]):
        ids = pl.col("id") if name == "edited" else pl.format(name + "{}", "id")
        some = articles.gather_every(len(articles) // 100, place).head(100)
        some.with_columns(ids.alias("id"), pl.col("text").str.slice(20)).write_parquet(folder / f"{name}.parquet")
    for name, text in articles.select("id", "text").iter_rows():
        (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "files" / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    make(Path(sys.argv[1]), Path(sys.argv[2]))

"""Which words are function words, by the Universal Dependencies treebanks."""

from pathlib import Path

import polars as pl

from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

# Nothing is fitted on these: es_ancora is GPL, and the rest forbid commercial use. The others are CC BY or CC BY-SA.
ONLY_FOR_MEASURING = {"ar_padt", "en_gum", "es_ancora", "hi_hdtb", "tr_imst"}
CONTENT_TAGS = ["NOUN", "PROPN", "ADJ", "VERB", "NUM"]


def language(name):
    return name.partition("_")[0]


def freely_licensed(folder: Path):
    return sorted({path.stem for path in folder.glob("*.parquet")} - ONLY_FOR_MEASURING)


def tagged_words(folder: Path, names, lang):
    """`term`, `count`, `function_count`, `tag` and `kind` (function, intruder or other), over these treebanks."""
    files = (folder / f"{name}.words.tsv" for name in names)
    words = pl.concat(pl.read_csv(file, separator="\t", quote_char=None, infer_schema=False) for file in files)
    return (
        words.with_columns(pl.col("count", "function_count").cast(int))
        .with_columns(term=Tokenizer(Settings(lang)).normalise(words["word"]))
        .drop_nulls("term")
        .sort("count", "word", "top_upos", descending=True)
        .group_by("term", maintain_order=True)
        .agg(pl.sum("count", "function_count"), tag=pl.first("top_upos"))
        .with_columns(
            kind=pl.when(pl.col("function_count") * 2 >= pl.col("count"))
            .then(pl.lit("function"))
            .when(pl.col("tag").is_in(CONTENT_TAGS))
            .then(pl.lit("intruder"))
            .otherwise(pl.lit("other"))
        )
    )


def word_classes(folder: Path, names, lang=None):
    """`term` and `kind`. The first treebank that has a word decides."""
    return pl.concat(tagged_words(folder, [name], lang) for name in names).unique("term", keep="first")["term", "kind"]

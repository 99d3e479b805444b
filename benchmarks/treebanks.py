"""Which words are function words, by the Universal Dependencies treebanks."""

from pathlib import Path

import polars as pl

from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

# CC BY or CC BY-SA. The others forbid commercial use, so they judge and are never fitted on.
FREELY_LICENSED = [
    *["ar_pud", "de_gsd", "en_ewt", "es_ancora", "fa_perdt", "fa_seraji", "fi_tdt", "fr_gsd", "hi_pud", "id_csui"],
    *["id_gsd", "ja_gsd", "ko_kaist", "pa_puntb", "ru_gsd", "th_tud", "tr_boun", "vi_vtb", "zh_gsd"],
]
CONTENT_TAGS = ["NOUN", "PROPN", "ADJ", "VERB", "NUM"]


def language(name):
    return name.partition("_")[0]


def word_classes(folder: Path, names, lang=None):
    """`term` and `kind`: function, intruder or other. The first treebank that has a word decides."""
    tables = []
    for name in names:
        words = pl.read_csv(folder / f"{name}.words.tsv", separator="\t", quote_char=None, infer_schema=False)
        tables.append(
            words.with_columns(pl.col("count", "function_count").cast(int))
            .with_columns(term=Tokenizer(Settings(lang)).normalise(words["word"]))
            .drop_nulls("term")
            .sort("count", "word", descending=True)
            .group_by("term")
            .agg(
                kind=pl.when(pl.sum("function_count") * 2 >= pl.sum("count"))
                .then(pl.lit("function"))
                .when(pl.first("top_upos").is_in(CONTENT_TAGS))
                .then(pl.lit("intruder"))
                .otherwise(pl.lit("other"))
            )
        )
    return pl.concat(tables).unique("term", keep="first")

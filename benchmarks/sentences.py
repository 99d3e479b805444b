"""The translated sentences, as the words of each language. Rows with the same `sentence` translate each other."""

from functools import cache
from pathlib import Path

import polars as pl

from stopsql.text.languages import known
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

NTREX_FROM = 10_000
# NTREX's Northern Sotho is Southern Sotho, and its Burmese is in the Zawgyi encoding. SIB's Cantonese is Mandarin.
MISNAMED = {"ntrex": {"nso_Latn": "sot_Latn", "mya_Mymr": None}, "sib": {"yue_Hant": None}}


@cache
def sentences(folder: Path):
    """`language`, `variety`, `sentence` and `text`."""
    files = [
        pl.read_parquet(folder / f"{name}.parquet").select(
            pl.col("variety").replace(MISNAMED[name]), pl.col("sentence").cast(pl.Int32) + first, "text"
        )
        for name, first in [("sib", 0), ("ntrex", NTREX_FROM)]
    ]
    tags = {variety: tag for tag, language in known().items() for variety in language.translations.split()}
    found = pl.concat(files).drop_nulls("variety").sort("variety", "sentence")
    return found.with_columns(language=pl.col("variety").replace_strict(tags))


def words_of(texts, tag):
    """A row per word: the number of its `text`, that text's `sentence`, `form`, `term`, and its `place` from 0 to 1."""
    words = Tokenizer(Settings(tag)).words(texts["text"])
    place = (pl.int_range(pl.len()) + 0.5).over("text") / pl.len().over("text")
    return words.with_columns(sentence=texts["sentence"].gather(words["text"]), place=place)


@cache
def words_by_language(folder: Path):
    by_language = sentences(folder).sort("language", maintain_order=True).group_by("language", maintain_order=True)
    return {tag: words_of(texts, tag) for (tag,), texts in by_language}

"""The tables that come from the treebanks alone: the lexicon, and the words by which a language is recognised."""

import polars as pl
from treebanks import CONTENT_TAGS, freely_licensed, language, tagged_words

from stopsql.text.profiles import profile, profiled
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

MARKERS = 40  # a language


def by_language(folder):
    names = freely_licensed(folder)
    return {code: [name for name in names if language(name) == code] for code in sorted(set(map(language, names)))}


def lexicon(folder):
    """A name is not `is_content`: LA in English text says nothing against French la."""
    is_content = (pl.col("kind") == "intruder") & pl.col("tag").is_in(sorted(set(CONTENT_TAGS) - {"PROPN"}))
    return pl.concat(
        tagged_words(folder, names, code)
        .select(
            pl.lit(code).alias("language"),
            "term",
            pl.col("count", "function_count").cast(pl.UInt16),
            is_content=is_content,
        )
        .sort("term")
        for code, names in by_language(folder).items()
    )


def grammar_words(code):
    return [*profile(code).closed_words, *profile(code).negations]


def markers(folder):
    """Each variety's commonest function words, and its rate for any word that marks another."""
    tagged, varieties = lexicon(folder).filter(2 * pl.col("function_count").cast(int) >= pl.col("count")), []
    for code, names in by_language(folder).items():
        texts = pl.concat(pl.read_parquet(folder / f"{name}.parquet")["text"] for name in names)
        rates = Tokenizer(Settings(code)).words(texts)["term"].value_counts(normalize=True, name="rate")
        function_words = [*tagged.filter(language=code)["term"], *grammar_words(code)]
        # An elided form is a word only once the language is known.
        can_mark = pl.col("term").is_in(function_words) & ~pl.col("term").str.ends_with("'")
        varieties.append(
            rates.sort("rate", "term", descending=True).with_columns(
                is_marker=can_mark & (can_mark.cum_sum() <= MARKERS), language=pl.lit(code), variety=pl.lit(code)
            )
        )
    for code in profiled():
        if words := profile(code).commonest.split():
            by_zipf = pl.DataFrame({"term": words, "rate": [0.05 / (place + 2) for place in range(len(words))]})
            varieties.append(by_zipf.with_columns(is_marker=True, language=pl.lit(code), variety=pl.lit(f"{code}+")))
    table = pl.concat(varieties).filter(pl.col("is_marker").any().over("term")).sort("variety", "term")
    return table.select("language", "variety", "term", pl.col("rate").round(6), "is_marker").filter(
        pl.col("rate") > 5e-5
    )

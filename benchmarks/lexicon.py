"""The lexicon: how often the treebanks tag each word as a function word."""

import polars as pl
from treebanks import CONTENT_TAGS, freely_licensed, language, tagged_words

from stopsql.text.profiles import profile

SCRIPTS = {"sr_set": "sr-Latn", "zh_gsd": "zh-Hant"}


def tag_of(name):
    return SCRIPTS.get(name) or language(name)


def by_language(folder, key=language):
    names = freely_licensed(folder)
    return {code: [name for name in names if key(name) == code] for code in sorted(set(map(key, names)))}


def lexicon(folder):
    """A name is not `is_content`: LA in English text says nothing against French la."""
    is_content = (pl.col("kind") == "intruder") & pl.col("tag").is_in(sorted(set(CONTENT_TAGS) - {"PROPN"}))
    return pl.concat(
        tagged_words(folder, names, code)
        .remove(pl.col("term").is_in(_stray_english(code)), kind="function")
        .select(
            pl.lit(code).alias("language"),
            "term",
            pl.col("count", "function_count").cast(pl.UInt16),
            is_content=is_content,
        )
        .sort("term")
        for code, names in by_language(folder, tag_of).items()
    )


def _stray_english(code):
    """Treebanks tag the "of" and "on" of an English title as function words."""
    return list(set(profile("en").closed_words) - set(grammar_words(code)))


def grammar_words(code):
    return [*profile(code).closed_words, *profile(code).negations]

"""The words by which a language is recognised: the commonest of each of its varieties."""

import polars as pl
from sentences import words_of

from stopsql import store
from stopsql.budget import Budget
from stopsql.store.steps import environment
from stopsql.text.languages import known

MARKERS = 500  # a variety
OFTEN_BARE = ["ig", "yo"]  # people mostly type these without their marks


def varieties(words_by_language, treebanks):
    """Each language's tag and words. A treebank stands in where the translations lack a language or a spelling."""
    yield from words_by_language.items()
    for tag in OFTEN_BARE:
        bare = pl.col("term").str.normalize("NFD").str.replace_all(r"\p{M}", "")
        yield tag, words_by_language[tag].with_columns(bare)
    for tag, language in known().items():
        if language.treebank:
            texts = pl.read_parquet(treebanks / f"{language.treebank}.parquet").with_row_index("sentence")
            yield tag, words_of(texts, tag)


def markers(words_by_language, treebanks):
    spelling = environment().get_template("macros.jinja").module.loosely_spelt("term")
    # A name is in every language. An elided form is a word only once the language is known.
    commonest = f"""
        select {spelling} as spelling, count(*) as count from words where term not like '%''' group by all
        having count >= 2 and avg(regexp_matches(form, '^\\p{{Lu}}')::int) < 0.9
        order by count desc, spelling limit {MARKERS}
    """
    with store.in_memory(Budget()) as db:
        return pl.concat(
            db.frame(commonest, words=words).select(
                pl.lit(tag).alias("language"),
                pl.lit(variety, pl.Int16).alias("variety"),
                pl.int_range(1, pl.len() + 1, dtype=pl.Int16).alias("place"),
                "spelling",
                per_million=(10**6 * pl.col("count") / len(words)).round().cast(pl.Int32),
            )
            for variety, (tag, words) in enumerate(varieties(words_by_language, treebanks))
        )

"""What SQL reads from data/ and from Python. `seed("name")` in a step is the frame that a function here gives."""

import tomllib
from collections.abc import Callable

import polars as pl

from stopsql.resources import DATA
from stopsql.text.gaps import Gap
from stopsql.text.profiles import profile
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

EVIDENCE = DATA / "evidence"


def gap_kinds() -> pl.DataFrame:
    gaps = [(gap.value, gap.name.lower(), gap.symbol) for gap in Gap]
    return pl.DataFrame(gaps, schema=["piece", "kind", "symbol"], orient="row")


def bases() -> pl.DataFrame:
    described = tomllib.loads((DATA / "screen" / "bases.toml").read_text(encoding="utf-8"))
    return pl.DataFrame([{"basis": basis, **fields} for basis, fields in described.items()])


def screen_weights(table: pl.DataFrame | None = None) -> pl.DataFrame:
    """A row per hidden unit. The file has a column per feature, which is empty where a pass does not read it."""
    if table is None:
        table = pl.read_csv(DATA / "screen" / "weights.csv", infer_schema_length=None, glob=False)
    units = []
    for row in table.iter_rows(named=True):
        unit = {name: row.pop(name) for name in ("pass", "output", "bias")}
        weights = {feature: weight for feature, weight in row.items() if weight is not None}
        units.append(unit | {"features": list(weights), "weights": list(weights.values())})
    return pl.DataFrame(units)


def weighing() -> pl.DataFrame:
    return pl.read_csv(EVIDENCE / "weighing.csv", glob=False)


def prior(settings: pl.DataFrame) -> pl.DataFrame:
    return _outside_evidence("prior", settings).collect()


def markers(settings: pl.DataFrame) -> pl.DataFrame:
    return _outside_evidence("markers", settings).collect()


def lexicon(settings: pl.DataFrame, languages: pl.DataFrame) -> pl.DataFrame:
    is_wanted = pl.col("language").is_in(languages["language"].to_list())
    return _outside_evidence("lexicon", settings).filter(is_wanted).collect()


def profile_words(settings: pl.DataFrame, languages: pl.DataFrame) -> pl.DataFrame:
    """A row per negation and closed-class word of these languages, as a term of this corpus."""
    chosen, rows = Settings.stored(dict(settings.iter_rows())), []
    for code in languages["language"]:
        own = profile(code)
        classes = {"negation": " ".join(own.negations), **({} if chosen.corpus_only else own.closed_classes)}
        capitalised = own.capitalised.split()
        rows += [(code, word, name, word in capitalised) for name, words in classes.items() for word in words.split()]
    schema = dict.fromkeys(["language", "term", "word_class"], pl.String) | {"is_capitalised": pl.Boolean}
    words = pl.DataFrame(rows, schema, orient="row")
    return words.with_columns(term=Tokenizer(chosen).normalise(words["term"])).drop_nulls("term")


def _outside_evidence(name: str, settings: pl.DataFrame) -> pl.LazyFrame:
    """With --corpus-only, the table has no rows."""
    table = pl.scan_parquet(EVIDENCE / f"{name}.parquet", glob=False, hive_partitioning=False)
    return table.clear() if Settings.stored(dict(settings.iter_rows())).corpus_only else table


SEEDS: dict[str, Callable[..., pl.DataFrame]] = {
    seed.__name__: seed for seed in (gap_kinds, bases, screen_weights, weighing, prior, markers, lexicon, profile_words)
}

"""What SQL reads from data/ and from Python. `seed("name")` in a step is the frame that a function here gives."""

import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import polars as pl

from stopsql.resources import DATA, SQL
from stopsql.text.gaps import Gap
from stopsql.text.languages import covered_by
from stopsql.text.profiles import profile
from stopsql.text.settings import Settings
from stopsql.text.tokenizer import Tokenizer

EVIDENCE = DATA / "evidence"


def gap_kinds() -> pl.DataFrame:
    gaps = [(gap.value, gap.name.lower(), gap.symbol, gap.plain.value) for gap in Gap]
    return pl.DataFrame(gaps, schema=["piece", "kind", "symbol", "plain_piece"], orient="row")


@cache
def verdict_rules() -> dict[str, dict[str, Any]]:
    return tomllib.loads((SQL / "verdict_rules.toml").read_text(encoding="utf-8"))


def bases() -> pl.DataFrame:
    return pl.DataFrame([{"basis": basis, **rule} for basis, rule in verdict_rules().items()]).drop("when")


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


def translation_weighing() -> pl.DataFrame:
    return pl.read_csv(EVIDENCE / "translation_weighing.csv", glob=False)


def prior(settings: pl.DataFrame) -> pl.DataFrame:
    return _outside_evidence("prior", settings)


def markers(settings: pl.DataFrame) -> pl.DataFrame:
    return _outside_evidence("markers", settings)


def lexicon(settings: pl.DataFrame, languages: pl.DataFrame) -> pl.DataFrame:
    return _outside_evidence("lexicon", settings, tuple(sorted(languages["language"])))


def translations(settings: pl.DataFrame, languages: pl.DataFrame) -> pl.DataFrame:
    return _outside_evidence("translations", settings, tuple(sorted(languages["language"])))


def declared(settings: pl.DataFrame) -> pl.DataFrame:
    """The languages that --lang may mean."""
    lang = _chosen(settings).lang
    return pl.DataFrame({"language": covered_by(lang) if lang else []}, {"language": pl.String})


def profile_words(settings: pl.DataFrame, languages: pl.DataFrame) -> pl.DataFrame:
    """A row per negation and closed-class word of these languages, as a term of this corpus."""
    chosen, rows = _chosen(settings), []
    for code in languages["language"]:
        own = chosen.profile_of(code)
        classes = {"negation": " ".join(own.negations), "kept": " ".join(own.keep)}
        # The user's own words count even where ours do not.
        is_used = not chosen.corpus_only or own is not profile(code)
        classes = (own.closed_classes if is_used else {}) | classes
        capitalised = own.capitalised.split()
        rows += [(code, word, name, word in capitalised) for name, words in classes.items() for word in words.split()]
    schema = dict.fromkeys(["language", "term", "word_class"], pl.String) | {"is_capitalised": pl.Boolean}
    words = pl.DataFrame(rows, schema, orient="row")
    return words.with_columns(term=Tokenizer(chosen).normalise(words["term"])).drop_nulls("term")


def _chosen(settings: pl.DataFrame) -> Settings:
    return Settings.stored(dict(settings.iter_rows()))


def _outside_evidence(name: str, settings: pl.DataFrame, languages: tuple[str, ...] | None = None) -> pl.DataFrame:
    """With --corpus-only, the table has no rows."""
    table = evidence(name, languages)
    return table.clear() if _chosen(settings).corpus_only else table


@lru_cache(maxsize=8)
def evidence(name: str, languages: tuple[str, ...] | None) -> pl.DataFrame:
    table = pl.scan_parquet(EVIDENCE / f"{name}.parquet", glob=False, hive_partitioning=False)
    return (table if languages is None else table.filter(pl.col("language").is_in(languages))).collect()


_ALL: list[Callable[..., pl.DataFrame]] = [gap_kinds, bases, screen_weights, weighing, translation_weighing]
_ALL += [prior, markers, lexicon, translations, declared, profile_words]
SEEDS = {seed.__name__: seed for seed in _ALL}

"""What SQL reads from data/ and from Python. `seed("name")` in a step is the frame that a function here gives."""

import tomllib
from collections.abc import Callable

import polars as pl

from stopsql.resources import DATA
from stopsql.text.gaps import Gap
from stopsql.text.profiles import profile
from stopsql.text.terms import normalise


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


def profile_negations(settings: pl.DataFrame) -> pl.DataFrame:
    own = profile(dict(settings.iter_rows()).get("lang"))
    return normalise(pl.Series(own.negations, dtype=pl.String), own.letters).to_frame("term")


SEEDS: dict[str, Callable[..., pl.DataFrame]] = {
    seed.__name__: seed for seed in (gap_kinds, bases, screen_weights, profile_negations)
}

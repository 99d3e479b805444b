"""The views and tables that follow from the facts. They are rebuilt whenever the facts or stopsql itself change."""

import os
import tomllib
from contextlib import suppress
from functools import cache

import polars as pl
import xxhash

from stopsql import __version__
from stopsql.ranking.methods import DEFAULT_BALLOT
from stopsql.resources import DATA, SQL
from stopsql.store import toolkit
from stopsql.store.database import Database
from stopsql.store.layouts import OnlySampleError, Step
from stopsql.store.steps import identifier, literal
from stopsql.text.gaps import Gap
from stopsql.text.tokenizer import RULES_VERSION

DEFAULT_LIST = {"ballot": DEFAULT_BALLOT, "screen": True, "purpose": "general", "length": None}
# All that a document's language follows from, besides its own words.
LANGUAGES = """
    select language, variety, rank() over (order by share desc), sum(share) over () > 0.99
    from stopsql_languages where share is not null order by all
"""


@cache
def fingerprint() -> str:
    """Of all that the derived relations follow from, besides the facts."""
    digest = xxhash.xxh3_64(f"{__version__} {RULES_VERSION} {DEFAULT_LIST} {list(Gap)}".encode())
    folders = [*os.walk(SQL), *os.walk(DATA)]
    for path in sorted(os.path.join(folder, name) for folder, _, names in folders for name in names):
        if path.endswith((".sql", ".jinja", ".toml", ".csv", ".parquet")):
            with open(path, "rb", buffering=0) as file:
                digest.update(os.path.basename(path).encode() + file.read())
    return digest.hexdigest()


def is_current(db: Database) -> bool:
    return db.rows("select distinct fingerprint from stopsql_derived") == [(fingerprint(),)]


def build_beside(db: Database) -> None:
    """As temporary relations, which hide the file's own, even from the user's views. Earlier ones go."""
    ours = {db.layout.relation(step.name): step.materialized for step in db.layout.materialized_as("view", "table")}
    db.execute(";".join(f"drop {kind} if exists temp.{name}" for name, kind in ours.items()))
    documents = db.layout.relation("documents")
    db.execute(f"create temp table if not exists {documents} as from {documents}")
    _build(db, {}, temporary=True)
    db.run_step("name_languages", only_unnamed=False)


def build_for_lists(db: Database) -> None:
    """Only what a list is made from, as temporary relations."""
    plan = db.plan(DEFAULT_LIST, is_deriving=True)
    for name in ("term_stats", "term_forms", "verdicts", "negations", "labels"):
        plan.need(name)
    with db.making(plan, {}, temporary=True):
        pass


def store(db: Database, **stand_ins: pl.DataFrame) -> None:
    """The benchmarks pass stand-ins for seeds, to try other weights."""
    was_current = is_current(db)
    earlier = db.rows(LANGUAGES) if was_current and not stand_ins else None
    drop(db)
    steps = _build(db, stand_ins, temporary=False)
    db.run_step("name_languages", only_unnamed=db.rows(LANGUAGES) == earlier, **stand_ins)
    if not was_current:
        toolkit.create(db, temporary=False)
    built = [{"name": db.layout.relation(step.name), "kind": step.materialized} for step in steps]
    db.insert("stopsql_derived", pl.DataFrame(built).with_columns(fingerprint=pl.lit(fingerprint())))
    _describe(db, db.layout.materialized_as("fact") + steps)


def drop(db: Database) -> None:
    """Those that the file says are ours, so that nothing of the user's goes, and nothing of an older stopsql stays."""
    for name, kind in db.rows("delete from stopsql_derived returning name, kind"):
        db.execute(f"drop {'view' if kind == 'view' else 'table'} if exists {identifier(name)}")


def _build(db: Database, stand_ins: dict[str, pl.DataFrame], temporary: bool) -> list[Step]:
    plan, steps = db.plan(DEFAULT_LIST | stand_ins, is_deriving=True), []
    for step in db.layout.materialized_as("view", "table"):
        with suppress(OnlySampleError):
            plan.need(step.name)
            steps.append(step)
    with db.making(plan, stand_ins, temporary):
        pass
    return steps


def _describe(db: Database, steps: list[Step]) -> None:
    glossary = tomllib.loads((SQL / "columns.toml").read_text(encoding="utf-8"))
    ours = {db.layout.relation(step.name): step for step in steps}
    comments = {}
    for relation, step in ours.items():
        caveat = "" if relation == step.name else "Only a sample of the corpus. "
        comments[f"{'view' if step.materialized == 'view' else 'table'} {relation}"] = caveat + step.description
    columns = (
        "select table_name, column_name from duckdb_columns() "
        "where database_name = current_database() and schema_name = 'main'"
    )
    for relation, column in db.rows(columns):
        # A column that is in neither was kept or added by the user.
        if relation in ours and (text := (glossary["everywhere"] | glossary.get(ours[relation].name, {})).get(column)):
            comments[f"column {relation}.{identifier(column)}"] = text
    db.execute(";".join(f"comment on {what} is {literal(text)}" for what, text in comments.items()))

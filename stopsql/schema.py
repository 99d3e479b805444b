"""Creates the file's tables and views, each with its comments."""

import re
import tomllib

import polars as pl

from stopsql.ranking.methods import DEFAULT_BALLOT
from stopsql.resources import SQL
from stopsql.store import Database
from stopsql.templates import literal, render
from stopsql.text.gaps import Gap

TABLES = ["settings", "sources", "gaps", "forms", "term_sums", "documents", "passages"]
VIEWS = {
    "tokens": "words/tokens",
    "term_forms": "words/term_forms",
    "doc_terms": "statistics/doc_terms",
    "corpus_size": "statistics/corpus_size",
    "term_stats": "statistics/term_stats",
    "ranking": "ranking/ranking",
}


def create(db: Database) -> None:
    for name in TABLES:
        _create(db, "table", name, render(f"tables/{name}"))
    for name, step in VIEWS.items():
        _create(db, "view", name, render(step, ballot=DEFAULT_BALLOT))
    gaps = [(gap.value, gap.name.lower(), gap.symbol) for gap in Gap]
    db.insert("gaps", pl.DataFrame(gaps, schema=["piece", "kind", "symbol"], orient="row"))
    _describe_columns(db)


def _create(db: Database, kind: str, name: str, sql: str) -> None:
    """A file's opening comment, up to a bare `--`, becomes its relation's comment."""
    heading = re.match(r"(?:-- .*\n)+", sql)
    assert heading
    comment = " ".join(heading[0].replace("-- ", "").split())
    statement = sql if kind == "table" else f"create view {name} as {sql}"
    db.run(f"{statement}; comment on {kind} {name} is {literal(comment)}")


def _describe_columns(db: Database) -> None:
    glossary = tomllib.loads((SQL / "columns.toml").read_text(encoding="utf-8"))
    columns = db.run("select table_name, column_name from duckdb_columns() where database_name = 'corpus'")
    db.run(
        ";".join(
            f'comment on column {relation}."{column}" is '
            + literal(glossary.get(relation, {}).get(column) or glossary["everywhere"][column])
            for relation, column in columns
        )
    )


def drop(db: Database) -> None:
    """Everything but what the user made: their decisions, and relations of their own."""
    for name in VIEWS:
        db.run(f"drop view if exists {name}")
    for name in TABLES:
        db.run(f"drop table if exists {name}")

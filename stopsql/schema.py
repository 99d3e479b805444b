"""Creates the file's tables and views, each with its comments."""

import re
import tomllib

import polars as pl

from stopsql.ranking.methods import DEFAULT_BALLOT
from stopsql.resources import SQL
from stopsql.store import SAMPLE, Database
from stopsql.templates import literal, render
from stopsql.text.gaps import Gap

TABLES = ["settings", "sources", "gaps", "forms", "term_sums"]
SCREEN_TABLES = ["negations", "screen_weights", "screen_evidence", "grammar_scores"]
PER_DOCUMENT = ["tables/documents", "tables/passages", "words/tokens"]
FROM_DOCUMENTS = ["statistics/doc_terms", "statistics/corpus_size", "statistics/labels"]
FROM_SPARK = ["tables/corpus_size", "tables/labels", "tables/label_sums"]
# No view may nest a WITH or call if(): DuckDB 1.4 cannot read those as DuckDB 2 stores them.
VIEWS = ["words/term_forms", "statistics/term_stats", "screen/verdicts", "ranking/ranking", "lists/stop_list"]


def create(db: Database, prefix: str = "") -> None:
    """With the prefix SAMPLE, the layout of a Spark load."""
    relations = ({} if "decisions" in db.relations() else {"decisions": "tables/decisions"}) | _relations(prefix)
    for name, step in relations.items():
        sql = render(step, prefix=prefix, ballot=DEFAULT_BALLOT, screen=True, length=None)
        # A file's opening comment, up to a bare `--`, becomes its relation's comment.
        comment = " ".join(line[3:] for line in re.split(r"\n(?!-- )", sql)[0].splitlines())
        comment = f"Only a sample of the corpus. {comment}" if name.startswith(SAMPLE) else comment
        statement = sql if _kind(step) == "table" else f"create view {name} as {sql}"
        db.run(f"{statement}; comment on {_kind(step)} {name} is {literal(comment)}")
    _describe_columns(db, list(relations))
    gaps = [(gap.value, gap.name.lower(), gap.symbol) for gap in Gap]
    db.insert("gaps", pl.DataFrame(gaps, schema=["piece", "kind", "symbol"], orient="row"))


def drop(db: Database) -> None:
    """Everything but what the user made: their decisions, and relations of their own."""
    for name, step in _relations(db.prefix()).items():
        db.run(f"drop {_kind(step)} if exists {name}")


def _relations(prefix: str) -> dict[str, str]:
    tables = [f"tables/{name}" for name in TABLES + SCREEN_TABLES]
    steps = tables + PER_DOCUMENT + (FROM_SPARK if prefix else FROM_DOCUMENTS) + VIEWS
    return {(prefix if step in PER_DOCUMENT else "") + step.partition("/")[2]: step for step in steps}


def _kind(step: str) -> str:
    return "table" if step.startswith("tables/") else "view"


def _describe_columns(db: Database, relations: list[str]) -> None:
    glossary = tomllib.loads((SQL / "columns.toml").read_text(encoding="utf-8"))
    columns = db.run("select table_name, column_name from duckdb_columns() where database_name = current_database()")
    db.run(
        ";".join(
            f'comment on column {relation}."{column}" is '
            + literal(glossary.get(relation.removeprefix(SAMPLE), {}).get(column) or glossary["everywhere"][column])
            for relation, column in columns
            if relation in relations
        )
    )

"""The table macros of sql/toolkit. Ours are known by their comment, so that a user's own of the same name stays."""

from stopsql.store.database import Database, naming
from stopsql.store.steps import literal

OURS = "stopsql: "


def create(db: Database, temporary: bool) -> None:
    found = (
        "select lower(function_name), starts_with(comment, $ours) from duckdb_functions() "
        "where database_name = current_database() and schema_name = 'main' and function_type = 'table_macro'"
    )
    is_ours = dict(db.rows(found, ours=OURS))
    for step in db.layout.materialized_as("macro"):
        if not is_ours.get(name := step.path.stem, True):
            continue
        if db.layout.is_sample:  # it lacks the documents
            if not temporary:
                db.execute(f"drop macro table if exists {name}")
            continue
        comment = "" if temporary else f"; comment on macro table {name} is {literal(OURS + step.description)}"
        with naming(step):
            kind = "temp macro" if temporary else "macro"
            body = db.sql_of_step(step.name, standing="term_sums")
            db.execute(f"create or replace {kind} {step.signature} as table {body}\n{comment}")

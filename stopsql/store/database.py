"""A connection, and the two things that it runs: plain SQL, and the steps in sql/.

Every method takes its arguments as keywords. A frame is a relation of that name, for that call only. Anything
else is a bound `$parameter` in plain SQL, and a template variable in a step.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import duckdb
import polars as pl

from stopsql.store.layouts import WHOLE, Layout, Step
from stopsql.store.seeds import SEEDS
from stopsql.store.steps import Plan, Seed


class _ArrowStream:
    """Shows DuckDB only a frame's Arrow stream; it would ask for pyarrow if it saw the frame."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frame.__arrow_c_stream__(requested_schema)


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self.layout: Layout = WHOLE
        self.has_stored_derived = True  # so that other clients see what we see

    def execute(self, sql: str, /, **arguments: object) -> None:
        self.rows(sql, **arguments)

    def rows(self, sql: str, /, **arguments: object) -> list[tuple[Any, ...]]:
        with self._showing(arguments) as parameters:
            return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, /, **arguments: object) -> Any:
        return self.rows(sql, **arguments)[0][0]

    def frame(self, sql: str, /, **arguments: object) -> pl.DataFrame:
        with self._showing(arguments) as parameters:
            return pl.DataFrame(self.connection.sql(sql, params=parameters or None))

    def insert(self, table: str, rows: pl.DataFrame) -> None:
        self.execute(f"insert into {table} by name from new_rows", new_rows=rows)

    def settings(self) -> dict[str, str]:
        return dict(self.rows("select name, value from settings"))

    def set(self, **settings: str | None) -> None:
        """None takes a setting away."""
        stored = self.settings()
        if changed := {name: value for name, value in settings.items() if value != stored.get(name)}:
            self.execute("delete from settings where list_contains($names, name)", names=list(changed))
            self.execute(
                "insert into settings from (select unnest($names), unnest($values::varchar[]) as value) "
                "where value is not null",
                names=list(changed),
                values=list(changed.values()),
            )

    def is_empty(self) -> bool:
        return not self.rows(
            "select 1 from duckdb_tables() where database_name = current_database() "
            "union all select 1 from duckdb_views() where database_name = current_database() and not internal"
        )

    def frame_of_step(self, name: str, /, **arguments: object) -> pl.DataFrame:
        with self._prepared(name, arguments) as sql:
            return self.frame(sql)

    def table_of_step(self, name: str, /, **arguments: object) -> str:
        """For rows that are too many for a frame: gives the name of a temporary table, to pass to another step."""
        with self._prepared(name, arguments) as sql:
            self.execute(f"create or replace temp table {name} as {sql}")
        return name

    def run_step(self, name: str, /, **arguments: object) -> None:
        """For a step that changes the file."""
        with self._prepared(name, arguments) as sql:
            self.execute(sql)

    def sql_of_step(self, name: str, /, **arguments: object) -> str:
        return Plan(self.layout, arguments).sql(name)

    def plan(self, arguments: Mapping[str, object], is_deriving: bool = False) -> Plan:
        named = {name: name if isinstance(value, pl.DataFrame) else value for name, value in arguments.items()}
        return Plan(self.layout, named, is_deriving)

    @contextmanager
    def making(self, plan: Plan, arguments: Mapping[str, object], temporary: bool = False) -> Iterator[None]:
        """Makes what a plan needs. Its seeds and scratch tables are gone afterwards."""
        scratch, read = [], cache(lambda relation: self.frame(f"from {relation}"))
        with ExitStack() as shown:
            shown.enter_context(self._showing(arguments))
            for name, need in plan.needs.items():
                if isinstance(need, Seed):
                    frame = SEEDS[name](*map(read, need.reads))
                    shown.enter_context(self._showing({name: frame}))
                    continue
                kind = need.step.materialized
                if kind == "scratch":
                    scratch.append(name)
                    kind = "or replace temp table"
                elif temporary:
                    kind = f"temp {kind}"
                with naming(need.step):
                    self.execute(f"create {kind} {self.layout.relation(name)} as {need.sql}")
            yield
        if scratch:
            self.execute(";".join(f"drop table temp.{name}" for name in scratch))

    @contextmanager
    def _prepared(self, name: str, arguments: Mapping[str, object]) -> Iterator[str]:
        plan = self.plan(arguments)
        sql = plan.sql(name)
        with self.making(plan, arguments), naming(self.layout.steps[name]):
            yield sql

    @contextmanager
    def _showing(self, arguments: Mapping[str, object]) -> Iterator[dict[str, object]]:
        """Lets SQL read the frames among the arguments, and yields the others."""
        streams = {name: _ArrowStream(value) for name, value in arguments.items() if isinstance(value, pl.DataFrame)}
        for name, stream in streams.items():
            self.connection.register(name, stream)
        yield {name: value for name, value in arguments.items() if name not in streams}
        for name, stream in streams.items():
            self.connection.unregister(name)
            del stream.frame  # an open transaction holds on to the wrapper


@contextmanager
def naming(step: Step) -> Iterator[None]:
    """So that a failure says where it happened."""
    try:
        yield
    except duckdb.Error as error:
        error.add_note(f"in sql/{step.file}")
        raise

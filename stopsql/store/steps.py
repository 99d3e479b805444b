"""Compiles the steps in sql/. A step names what it reads, and the order of the work follows from that.

Only names that we know and validated numbers are rendered; users' text is bound, or passed as a frame.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from stopsql.resources import SQL
from stopsql.store.layouts import Layout, Step
from stopsql.store.seeds import verdict_rules
from stopsql.text.gaps import FIRST_FORM, Gap


@dataclass(frozen=True)
class Build:
    step: Step
    sql: str


@dataclass(frozen=True)
class Seed:
    reads: tuple[str, ...]


class Plan:
    """What has to be made, in order, before some SQL can run.

    An argument that is named after a relation stands in for it. With `is_deriving`, the stored relations that
    are derived are among the things to be made; otherwise they are read as they are.
    """

    def __init__(self, layout: Layout, arguments: Mapping[str, Any], is_deriving: bool = False) -> None:
        self.needs: dict[str, Build | Seed] = {}
        self._layout, self._arguments = layout, arguments
        self._built = ("scratch", "view", "table") if is_deriving else ("scratch",)

    def sql(self, name: str) -> str:
        """The step, behind a WITH clause that holds the inline steps that it reads."""
        inline: dict[str, str] = {}
        body = self._render(inline, name, **self._arguments)
        if not inline:
            return body
        clauses = ",\n\n".join(f"{name} as (\n{sql}\n)" for name, sql in inline.items())
        # One clause, since DuckDB 1.4 cannot read a view that nests two, as DuckDB 2 stores it.
        joined, has_own = re.subn(r"\A((?:\s*--.*\n)*\s*)with ", r"\1", body)
        return f"with {clauses}{',' if has_own else ''}\n\n{joined}"

    def need(self, name: str) -> None:
        if name not in self.needs:
            self.needs[name] = Build(self._layout.steps[name], self.sql(name))

    def _render(self, inline: dict[str, str], step: str, /, **arguments: Any) -> str:
        include = partial(self._render, inline)
        sql = (
            environment()
            .get_template(self._layout.steps[step].file)
            .render(
                **arguments,
                this=self._layout.relation(step),
                ref=partial(self._ref, inline),
                seed=self._seed,
                include=include,
                apply=lambda step, **arguments: f"(\n{include(step, **arguments)}\n)",
            )
        )
        return sql.strip()

    def _ref(self, inline: dict[str, str], name: str, or_sample: bool = False) -> str:
        if name in self._arguments:
            return str(self._arguments[name])
        materialized = self._layout.steps[name].materialized
        if materialized in self._built:
            self.need(name)
        elif materialized == "inline" and name not in inline:
            inline[name] = self._render(inline, name, **self._arguments)
        return self._layout.relation(name, or_sample)

    def _seed(self, name: str, *reads: str) -> str:
        if name not in self._arguments:
            self.needs.setdefault(name, Seed(reads))
        return name


class _Compiled(FileSystemBytecodeCache):
    """Keeps compiled templates in Jinja's own folder, which is under the temporary one and private to the user."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _compiled() -> _Compiled | None:
    try:
        return _Compiled()
    except OSError, RuntimeError:  # the folder cannot be made, or is someone else's
        return None


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(SQL),
        bytecode_cache=_compiled(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # A step that is imported for its formulas alone needs nothing, so there `ref` only names.
    made.globals.update(ref=str, first_form=FIRST_FORM, gap=lambda kind: Gap[kind.upper()].value)
    made.globals.update(verdict_rules=verdict_rules())
    return made


def literal(text: str) -> str:
    """A quoted string, for the statements that take no parameters (ATTACH, COMMENT) and for exports."""
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'

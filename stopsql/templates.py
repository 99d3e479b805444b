"""Renders the SQL in sql/. Only names that we know and validated numbers go in; users' text is bound."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from stopsql.resources import SQL


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(SQL),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def render(step: str, **context: object) -> str:
    return _environment().get_template(f"{step}.sql").render(context)


def literal(text: str) -> str:
    """A quoted string, for the statements that take no parameters (ATTACH, COMMENT) and for exports."""
    return "'" + text.replace("'", "''") + "'"

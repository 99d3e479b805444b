"""Which relations a file has. Only this module knows how the file of a Spark load differs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from stopsql.errors import StopsqlError
from stopsql.messages import option
from stopsql.resources import SQL

PER_DOCUMENT = ("documents", "passages", "tokens")


class OnlySampleError(StopsqlError):
    """A step needs documents that the file does not have."""


@dataclass(frozen=True)
class Step:
    """A file in sql/, named after the relation that it defines."""

    path: Path

    @property
    def name(self) -> str:
        """A macro's has brackets, since a relation may have the same."""
        return self.path.stem + ("()" if self.path.parent.name == "toolkit" else "")

    @property
    def file(self) -> str:
        return self.path.relative_to(SQL).as_posix()

    @cached_property
    def source(self) -> str:
        return self.path.read_text(encoding="utf-8")

    @cached_property
    def materialized(self) -> str:
        """`fact`; `view`, `table` or `macro`, which are derived and stored; `scratch`, for one call; or `inline`."""
        if self.path.parent.name == "facts":
            return "fact"
        declared = re.match(r"\{# materialized: (view|table|macro|scratch)", self.source)
        return declared[1] if declared else "inline"

    @property
    def signature(self) -> str:
        """Of a macro."""
        return self.path.stem + self.source[self.source.index("(") : self.source.index(" #}")]

    @property
    def description(self) -> str:
        """The opening comment, up to a bare `--`."""
        return " ".join(line[3:] for line in re.findall(r"(?m)(?:^-- .*\n)+", self.source)[0].splitlines())


@dataclass(frozen=True)
class Layout:
    is_sample: bool

    @cached_property
    def steps(self) -> dict[str, Step]:
        """For a sample, a file in sql/sample_layout takes the place of its namesake."""
        own = sorted((SQL / "sample_layout").rglob("*.sql"))
        shared = sorted(set(SQL.glob("*/*.sql")) - set(own))
        return {step.name: step for step in map(Step, shared + (own if self.is_sample else []))}

    def materialized_as(self, *kinds: str) -> list[Step]:
        return [step for step in self.steps.values() if step.materialized in kinds]

    def relation(self, name: str, or_sample: bool = True) -> str:
        """What a step's relation is called in the file."""
        if not (self.is_sample and name in PER_DOCUMENT):
            return name
        if not or_sample:
            raise OnlySampleError(
                t"this needs every document, and a Spark load keeps a sample; load a part without {option('spark')}"
            )
        return f"sample_{name}"

    def to_store(self) -> dict[str, str]:
        return {"spark": "true"} if self.is_sample else {}


WHOLE, SAMPLE = Layout(is_sample=False), Layout(is_sample=True)


def stored(settings: Mapping[str, str]) -> Layout:
    return SAMPLE if SAMPLE.to_store().items() <= settings.items() else WHOLE

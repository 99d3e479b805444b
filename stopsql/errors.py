"""The errors that stopsql raises. Each message is one line: the cause, then the cure."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from stopsql.keywords import for_caller


class StopsqlError(Exception):
    """A job failed, and changed nothing."""

    def __str__(self) -> str:
        return for_caller(super().__str__())


class UndecodableError(StopsqlError):
    """A file's bytes are not in the encoding that it was read in."""


class UsageError(StopsqlError):
    """The call itself was wrong."""


def require_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UsageError(f"{option} cannot be {value!r}; choose from {', '.join(choices)}")


def require_count(option: str, value: int | None) -> None:
    """Counts are rendered into SQL, so nothing but a positive whole number may pass."""
    if value is not None and not (isinstance(value, int) and 0 < value <= 10**15):
        raise UsageError(f"{option} must be a whole number from 1 to 10^15, not {value!r}")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise StopsqlError(f"{error.name} is missing; in the stopsql folder, run: pip install '.[{extra}]'") from error


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]

"""The errors that stopsql raises. Each message is one line: the cause, then the cure."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from stopsql.messages import Message, worded


class StopsqlError(Exception):
    """A job failed, and changed nothing. As a string, it is worded for Python."""

    def __init__(self, message: Message) -> None:
        self.message = worded(message)
        super().__init__(self.message.python)


class UndecodableError(StopsqlError):
    """A file's bytes are not in the encoding that it was read in."""


class UsageError(StopsqlError):
    """The call itself was wrong."""


def require_choice(option: Message, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UsageError(t"{option} cannot be {value!r}; choose from {', '.join(choices)}")


def require_count(option: Message, value: int | None) -> None:
    """Counts are rendered into SQL, so nothing but a positive whole number may pass."""
    if value is not None and not (isinstance(value, int) and 0 < value <= 10**15):
        raise UsageError(t"{option} must be a whole number from 1 to 10^15, not {value!r}")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise StopsqlError(f"{error.name} is missing; in the stopsql folder, run: pip install '.[{extra}]'") from error


def cause_of(error: BaseException) -> Message:
    """For the message of an error that wraps this one, which may be ours."""
    return error.message if isinstance(error, StopsqlError) else first_line(error)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]

"""A message is made once, as a t-string, from parts that a shell and Python spell differently.

t"try {option('split', 500)}" reads "try --split 500" in a shell, and "try split=500" in Python.
"""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from string.templatelib import Interpolation, Template, convert
from typing import NamedTuple


class Wording(NamedTuple):
    """A message, or a part of one, for each of its readers. Unlike a template, it holds only text."""

    shell: str
    python: str


type Message = str | Template | Wording

DATABASE = Wording("--db", "Corpus(path)")
# By keyword. Any other flag is its keyword with dashes.
FLAGS = {"input_format": "--as", "purpose": "--for", "lists": "--list", "output": "-o"}


def worded(message: Message) -> Wording:
    if isinstance(message, Template):
        return joined("", (part if isinstance(part, str) else _filled(part) for part in message))
    return message if isinstance(message, Wording) else Wording(message, message)


def _filled(field: Interpolation[object]) -> Wording:
    values = worded(field.value) if isinstance(field.value, Template | Wording) else [field.value] * 2
    return Wording(*(format(convert(value, field.conversion), field.format_spec) for value in values))


def joined(separator: str, messages: Iterable[Message]) -> Wording:
    parts = list(map(worded, messages))
    return Wording(separator.join(part.shell for part in parts), separator.join(part.python for part in parts))


def option(keyword: str, value: object = None, quote: Callable[[str], str] = shlex.quote) -> Wording:
    """`--top` or `top=`; with a value, `--top 5` or `top=5`; with a boolean, `--replace` or `--no-screen`."""
    flag = FLAGS.get(keyword) or f"--{'no-' if value is False else ''}{keyword.replace('_', '-')}"
    if value is None:
        return Wording(flag, f"{keyword}=")
    return Wording(flag if isinstance(value, bool) else f"{flag} {quote(str(value))}", f"{keyword}={value!r}")


def given(options: Mapping[str, object]) -> Iterator[Wording]:
    """The options that are set, each as one unquoted argument, such as `--lang=ar`. A list repeats its option."""
    for keyword, values in options.items():
        for value in filter(None, values if isinstance(values, list) else [values]):
            whole = option(keyword, value)
            yield whole if value is True else whole._replace(shell=f"{option(keyword).shell}={value}")


def decision_flag(name: str) -> Wording:
    """A flag of `mark`, which Python passes as a value."""
    return Wording(f"--{name}", repr(name))


def command(name: str, *arguments: Wording, in_shell: str = "`{}`") -> Wording:
    """`mark --clear` or mark('clear')."""
    line = joined(" ", [name, *arguments]).shell
    return Wording(in_shell.format(line), f"{name}({joined(', ', arguments).python})")


RAISE_MEMORY = t"raise {option('memory')}"

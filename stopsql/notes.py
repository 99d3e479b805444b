"""Remarks for the user, beside a result. The CLI prints them all; Python shows the warnings."""

import logging
from collections.abc import Mapping, Sequence
from string.templatelib import Template

from stopsql.messages import Message, Wording, worded

log = logging.getLogger("stopsql")
type Reason = str | Wording  # why something was skipped; equal templates would not be equal keys


def _word_for_python(record: logging.LogRecord) -> bool:
    """Every handler gets a plain string. The shell's wording stays on the record, for the CLI's."""
    if isinstance(record.msg, Template | Wording):
        record.for_shell, record.msg = worded(record.msg)
    return True


log.addFilter(_word_for_python)


def counted(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def some(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def in_prose(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def skip_notes(skipped: Mapping[Reason, Sequence[str]]) -> list[Message]:
    return [t"Skipped {len(names):,} ({reason}): {some(names)}." for reason, names in skipped.items()]

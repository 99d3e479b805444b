"""Remarks for the user, beside a result. The CLI prints them all; Python shows the warnings."""

import logging
from collections.abc import Mapping, Sequence

from stopsql.keywords import for_caller

log = logging.getLogger("stopsql")
VERBATIM = {"is_verbatim": True}  # the `extra` of a note that holds another program's commands, or the user's text


def _worded_for_caller(record: logging.LogRecord) -> bool:
    if not hasattr(record, "is_verbatim"):
        record.msg = for_caller(record.msg)
    return True


log.addFilter(_worded_for_caller)


def counted(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def some(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def in_prose(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def skip_notes(skipped: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"Skipped {len(names):,} ({reason}): {some(names)}." for reason, names in skipped.items()]

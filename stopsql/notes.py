"""Remarks for the user, beside a result. The CLI prints them all; Python shows the warnings."""

import logging
from collections.abc import Mapping, Sequence

log = logging.getLogger("stopsql")


def counted(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def some(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def skip_notes(skipped: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"Skipped {len(names):,} ({reason}): {some(names)}." for reason, names in skipped.items()]

"""A line of progress, on a terminal only."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate

from stopsql.notes import counted


@contextmanager
def progress_line(sizes: Mapping[int, int]) -> Iterator[Callable[[int, int], None]]:
    """`sizes` are the sources' bytes. The callback takes the source being read and its new documents."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda source, documents: None
        return
    bytes_before, so_far, shown = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False)), 0, ""

    def show(line: str) -> None:
        nonlocal shown
        print(f"\r{line.ljust(len(shown))}\r", end="", file=sys.stderr, flush=True)
        shown = line

    def advance(source: int, documents: int) -> None:
        nonlocal so_far
        so_far += documents
        # How far one file has been read is not known.
        share = f" ({bytes_before[source] / sum(sizes.values()):.0%})" if bytes_before[source] else ""
        show(f"Loading: {counted(so_far, 'document')}{share}")

    show("Loading")
    try:
        yield advance
    finally:
        show("")

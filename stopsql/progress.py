"""A progress bar, on a terminal only."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate


@contextmanager
def progress_bar(sizes: Mapping[int, int]) -> Iterator[Callable[[int, int], None]]:
    """`sizes` are the sources' bytes. The callback takes the source being read and its new documents."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda source, documents: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    bytes_before = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
    columns = ["Loading", BarColumn(), "{task.fields[documents]:,} documents", TimeElapsedColumn()]
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:  # type: ignore[arg-type]
        # How far one file has been read is not known, so for one file the bar pulses.
        task = bar.add_task("", total=sum(sizes.values()) if len(sizes) > 1 else None, documents=0)

        def advance(source: int, documents: int) -> None:
            bar.update(task, completed=bytes_before[source], documents=bar.tasks[0].fields["documents"] + documents)

        yield advance

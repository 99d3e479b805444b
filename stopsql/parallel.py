"""Keeps every core busy without reading far ahead."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from stopsql.text import segmenter

Item = TypeVar("Item")
Result = TypeVar("Result")

WORTH_A_PROCESS = 500_000  # characters


def map_ahead(work: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """`map` on threads, in order. polars, numpy and DuckDB work outside Python's lock."""
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(workers)
    # A worker takes the lock hundreds of times a batch, and would wait 5 ms each time for a busy reader.
    switch_interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > workers + 2:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        sys.setswitchinterval(switch_interval)
        pool.shutdown(cancel_futures=True)


def segment_in_processes(texts: list[str], workers: int) -> list[str]:
    """ICU holds Python's lock. Unlike multiprocessing, loky does not run the caller's script again."""
    if workers == 1 or sum(map(len, texts)) < WORTH_A_PROCESS:
        return segmenter.segment(texts)
    from loky import get_reusable_executor

    # In slices, so that the last batch too keeps every process busy.
    slices = [texts[len(texts) * i // workers : len(texts) * (i + 1) // workers] for i in range(workers)]
    return [text for part in get_reusable_executor(workers).map(segmenter.segment, slices) for text in part]

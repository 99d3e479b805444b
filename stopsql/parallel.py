"""Keeps every core busy without reading far ahead."""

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
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > workers + 2:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def segment_in_processes(texts: list[str], workers: int) -> list[str]:
    """ICU holds Python's lock. Unlike multiprocessing, loky does not run the caller's script again."""
    if workers == 1 or sum(map(len, texts)) < WORTH_A_PROCESS:
        return segmenter.segment(texts)
    from loky import get_reusable_executor

    segmented: list[str] = get_reusable_executor(workers).submit(segmenter.segment, texts).result()
    return segmented

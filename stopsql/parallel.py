"""Keeps every core busy without reading far ahead."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from threading import Lock

from stopsql.text import segmenter

WORTH_A_PROCESS = 1_500_000  # bytes


def map_ahead[Item, Result](work: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """`map` on threads, in order. polars, numpy and DuckDB work outside Python's lock."""
    pool = ThreadPoolExecutor(workers)
    # A worker takes the lock hundreds of times a batch, and would wait 5 ms each time for a busy reader.
    switch_interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield from pool.map(work, items, buffersize=workers + 2)
    finally:
        sys.setswitchinterval(switch_interval)
        pool.shutdown(cancel_futures=True)


class Segmenters:
    """Segments in processes, since ICU holds Python's lock. Threads share them, and they end with this."""

    def __init__(self, workers: int) -> None:
        self._workers, self._starting = workers, Lock()
        self._pool: Executor | None = None

    def __call__(self, texts: list[bytes]) -> list[bytes]:
        if (count := self._workers) == 1 or sum(map(len, texts)) < WORTH_A_PROCESS:
            return segmenter.segment_utf8(texts)
        # In slices, so that the last batch too keeps every process busy.
        slices = [texts[len(texts) * i // count : len(texts) * (i + 1) // count] for i in range(count)]
        return [text for part in self._started().map(segmenter.segment_utf8, slices) for text in part]

    def _started(self) -> Executor:
        with self._starting:
            if self._pool is None:
                from loky import ProcessPoolExecutor  # unlike multiprocessing's, it does not run the caller's script

                self._pool = ProcessPoolExecutor(self._workers)
            return self._pool

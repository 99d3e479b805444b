"""Ctrl-C reaches us in many shapes, since a library that is running at the time reports it as its own failure."""

import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from stopsql.notes import log

EXIT_CODE = 130
AS_DUCKDB_SAYS_IT = re.compile("^Query interrupted|INTERRUPT Error|failed: KeyboardInterrupt")
ENDING = [signal.Signals[name] for name in ("SIGINT", "SIGTERM", "SIGHUP") if name in signal.Signals.__members__]
outcome = ""  # what has become of the change that this command makes, if it makes one


@contextmanager
def deferred() -> Iterator[None]:
    """A signal to end waits, since nobody could tell what a commit that was cut short had done."""
    received: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {number: handler for number in ENDING if is_main and callable(handler := signal.getsignal(number))}
    for number in handlers:
        signal.signal(number, lambda number, _: received.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    try:
        if received:
            signal.raise_signal(received[0])
    except KeyboardInterrupt as interruption:
        interruption.add_note(outcome)
        raise


def raise_if_interruption(error: Exception) -> None:
    if AS_DUCKDB_SAYS_IT.search(str(error)):
        raise KeyboardInterrupt from None


def interruptible(command: Callable[[], int]) -> int:
    """Runs a process's one command. After a signal to end, it cleans up, and blames no file for the failure."""
    received = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        log.disabled = True
        raise KeyboardInterrupt

    for ending in ENDING:
        if signal.getsignal(ending) != signal.SIG_IGN:  # nohup ignores SIGHUP
            signal.signal(ending, interrupt)
    # polars raises an interruption of its own, so Python's may land in a finaliser.
    sys.unraisablehook = lambda lost: None if received else sys.__unraisablehook__(lost)
    try:
        code = command()
    except BaseException:
        if not received:
            raise
        code = EXIT_CODE
    if code and received and outcome:
        print(f"Interrupted. {outcome}", file=sys.stderr)
    return EXIT_CODE if code and received else code

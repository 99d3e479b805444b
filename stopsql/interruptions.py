"""Ctrl-C reaches us in many shapes, since a library that is running at the time reports it as its own failure."""

import re
import signal
import sys
from collections.abc import Callable

from stopsql.notes import log

EXIT_CODE = 130
AS_DUCKDB_SAYS_IT = re.compile("^Query interrupted|INTERRUPT Error|failed: KeyboardInterrupt")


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

    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) != signal.SIG_IGN:  # nohup ignores SIGHUP
            signal.signal(signal.Signals[name], interrupt)
    # polars raises an interruption of its own, so Python's may land in a finaliser.
    sys.unraisablehook = lambda lost: None if received else sys.__unraisablehook__(lost)
    try:
        code = command()
    except BaseException:
        if not received:
            raise
        return EXIT_CODE
    return EXIT_CODE if code and received else code

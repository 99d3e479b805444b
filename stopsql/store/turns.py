"""DuckDB refuses a file that this process has open to write. So threads take turns, where processes get an error."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_changed = threading.Condition()
_open: list[tuple[str, int, bool]] = []  # the file, the thread, and whether it writes


@contextmanager
def turn(path: Path, writes: bool) -> Iterator[None]:
    """Readers share a turn. A thread never waits for itself."""
    file, me = os.path.realpath(path), threading.get_ident()

    def is_free() -> bool:
        return not any(other == file and thread != me and (writes or has) for other, thread, has in _open)

    with _changed:
        _changed.wait_for(is_free)
        _open.append((file, me, writes))
    try:
        yield
    finally:
        with _changed:
            _open.remove((file, me, writes))
            _changed.notify_all()

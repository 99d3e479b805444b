"""Where `Corpus(":memory:")` keeps its database."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path

IN_MEMORY = ":memory:"


class Transient:
    """A private folder that goes with this object.

    A database in DuckDB's own memory could not be opened read-only for the user's SQL, nor locked for one query alone.
    """

    def __init__(self, content: bytes = b"") -> None:
        self.path = Path(tempfile.mkdtemp(prefix="stopsql-"), "stopsql.duckdb")
        weakref.finalize(self, _remove, self.path.parent, os.getpid())
        if content:
            self.path.write_bytes(content)

    def __reduce__(self) -> tuple[object, ...]:
        return Transient, (self.path.read_bytes() if self.path.exists() else b"",)


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # and not a forked worker
        shutil.rmtree(folder, ignore_errors=True)

"""How one memory budget, and the machine's cores, are shared out."""

import os
import re
from dataclasses import dataclass
from typing import Self

from stopsql.errors import UsageError
from stopsql.messages import option

MB = 10**6
SMALLEST = 500 * MB
UNITS = {"mb": MB, "m": MB, "mib": 2**20, "gb": 10**9, "g": 10**9, "gib": 2**30}


def threads() -> int:
    if chosen := os.environ.get("STOPSQL_THREADS"):
        if not chosen.isdecimal() or int(chosen) < 1:
            raise UsageError(f"STOPSQL_THREADS must be a whole number of at least 1, not {chosen!r}")
        return int(chosen)
    return os.process_cpu_count() or 1


@dataclass(frozen=True)
class Budget:
    total: int = 2000 * MB

    @classmethod
    def parse(cls, size: str) -> Self:
        match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([a-z]+)\s*", str(size).lower())
        if not match or match[2] not in UNITS:
            raise UsageError(t"{option('memory')} takes a size such as 500MB or 4GB, not {size!r}")
        total = int(float(match[1]) * UNITS[match[2]])
        if total < SMALLEST:
            raise UsageError(t"{option('memory')} must be at least {SMALLEST // MB}MB")
        return cls(total)

    @property
    def spare(self) -> int:
        """What is left once Python and the libraries are in."""
        return self.total - 300 * MB

    @property
    def database(self) -> int:
        return self.total // 4

    @property
    def batch(self) -> int:
        """Bytes of text a batch. Larger ones are no faster."""
        return min(8 * MB, self.spare // 200)

    @property
    def document(self) -> int:
        """Bytes of the largest document, which needs many times its size while it is split."""
        return self.total // 40

    @property
    def row_group(self) -> int:
        """Bytes of the largest Parquet row group that is read whole."""
        return self.spare // 8

    @property
    def waiting_counts(self) -> int:
        """Rows of 12 bytes."""
        return self.spare // 128

    @property
    def terms_at_once(self) -> int:
        """As many as DuckDB can add up and join without spilling to disk."""
        return self.database // 1000

    @property
    def workers(self) -> int:
        return min(threads(), max(2, self.total // (250 * MB)))

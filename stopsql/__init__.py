"""Turn any corpus, in any language, into a stop-word list."""

from typing import TYPE_CHECKING

from stopsql.errors import StopsqlError, UsageError

if TYPE_CHECKING:
    from stopsql.corpus import Corpus

__version__ = "0.1.0"
__all__ = ["Corpus", "StopsqlError", "UsageError"]


def __getattr__(name: str) -> object:
    # `--help` and the segmenting processes import this package, and need neither DuckDB nor polars.
    if name == "Corpus":
        from stopsql.corpus import Corpus

        return Corpus
    raise AttributeError(f"module 'stopsql' has no attribute {name!r}")

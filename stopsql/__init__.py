"""Turn any corpus, in any language, into a stop-word list."""

from importlib import import_module
from typing import TYPE_CHECKING

from stopsql.errors import StopsqlError, UsageError

if TYPE_CHECKING:
    from stopsql.corpus import Corpus, stop_words
    from stopsql.transformer import StopWordRemover as StopWordRemover

__version__ = "0.3.0"
__all__ = ["Corpus", "StopsqlError", "UsageError", "stop_words"]  # not StopWordRemover, which needs an extra

_MODULES = {"Corpus": "corpus", "stop_words": "corpus", "StopWordRemover": "transformer"}


def __getattr__(name: str) -> object:
    # `--help` and the segmenting processes import this package, and need neither DuckDB nor polars.
    if name not in _MODULES:
        raise AttributeError(f"module 'stopsql' has no attribute {name!r}")
    return getattr(import_module(f"stopsql.{_MODULES[name]}"), name)

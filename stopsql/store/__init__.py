"""The DuckDB file: how it is opened, what it holds, and how the SQL in sql/ runs on it."""

from stopsql.store.database import Database
from stopsql.store.opening import empty, in_memory, is_duckdb, reading, writing

__all__ = ["Database", "empty", "in_memory", "is_duckdb", "reading", "writing"]

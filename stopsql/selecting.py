"""Opens what a list or a ranking rests on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stopsql import store


@contextmanager
def documents(database: Path, where: str | None) -> Iterator[store.Database]:
    """The corpus, or that of the documents which meet `where`."""
    with store.reading(database) as db:
        if where is None:
            yield db
            return
        from stopsql.loading.parts import selected

        with selected(db, database, where) as part:
            yield part

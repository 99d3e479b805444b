"""Opens what a list or a ranking rests on: the corpus, or that of the documents which meet `where`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from stopsql import store


@contextmanager
def documents(database: Path, where: str | None) -> Iterator[store.Database]:
    with store.reading(database) as whole, among(whole, database, where) as db:
        yield db


def among(whole: store.Database, database: Path, where: str | None) -> AbstractContextManager[store.Database]:
    if where is None:
        return nullcontext(whole)
    from stopsql.loading.parts import selected

    return selected(whole, database, where)

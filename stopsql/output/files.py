"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stopsql.errors import UsageError
from stopsql.messages import option


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes `path`'s place only if all goes well."""
    if path.is_dir():
        raise UsageError(t"{path} is a folder; give {option('output')} a file name")
    if path.exists() and not path.is_file():  # a pipe or a device
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield partial
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(text: str, path: Path) -> None:
    with replacing(path) as partial:
        partial.write_bytes(text.encode())

"""`export --check`: whether the files that are deployed are still those that an export would write."""

import re
import tempfile
from collections import Counter
from pathlib import Path

from stopsql.errors import StopsqlError
from stopsql.exports import TARGETS
from stopsql.exports.words import Export
from stopsql.messages import option
from stopsql.notes import log
from stopsql.reading.files import File
from stopsql.reading.tables import tables

type Line = tuple[str, str]  # without its rank, quotes and comma; and whole


def refuse(export: Export, to: str) -> None:
    changed = []
    for path in export.files:
        if not path.is_file():
            raise StopsqlError(t"{path} does not exist; to write it, export without {option('check', True)}")
        with tempfile.TemporaryDirectory(prefix="stopsql-") as folder:
            export.write(path, to, fresh := Path(folder, "fresh"))
            old, new = _lines(path, to), _lines(fresh, to)
        if old != new:
            log.warning(_difference(path, old, new))
            changed.append(str(path))
    if changed:
        raise StopsqlError(t"{' and '.join(changed)} would change; to update, export without {option('check', True)}")
    log.info(f"{' and '.join(map(str, export.files))}: up to date.")


def _difference(path: Path, old: list[Line], new: list[Line]) -> str:
    before, after = (Counter(entry for entry, _ in lines) for lines in (old, new))
    changes = [*(f"-{entry}" for entry in before - after), *(f"+{entry}" for entry in after - before)]
    return "\n".join([f"In {path}:", *changes]) if changes else f"{path} has the same words, in another order."


def _lines(path: Path, to: str) -> list[Line]:
    """Line ends do not count, since git may change them."""
    if TARGETS[to] != "plain:rows":
        lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
        return [(re.sub(r"""^ +(["'])(.*)\1,?$""", r"\2", line), line) for line in lines]
    found = tables(File(str(path), str(path), path.name, path.stat().st_size, to, None), ["term"], None)
    return [(row[-1], ",".join(row)) for table in found for row in [table.header, *(cells for _, cells in table.rows)]]

"""`export --check`: whether the files that are deployed are still those that an export would write."""

import tempfile
from difflib import unified_diff
from pathlib import Path

from stopsql.errors import StopsqlError
from stopsql.exports.words import Export
from stopsql.messages import option
from stopsql.notes import log
from stopsql.output.formats import FILE_FORMATS
from stopsql.reading.files import File
from stopsql.reading.tables import tables


def refuse(export: Export, to: str) -> None:
    changed = []
    for path in export.files:
        if not path.is_file():
            raise StopsqlError(t"{path} does not exist; to write it, export without {option('check', True)}")
        with tempfile.TemporaryDirectory(prefix="stopsql-") as folder:
            export.write(path, to, fresh := Path(folder, "fresh"))
            old, new = _lines(path, to), _lines(fresh, to)
        if difference := list(unified_diff(old, new, str(path), "this export", n=0, lineterm="")):
            log.warning("\n".join(difference))
            changed.append(str(path))
    if changed:
        raise StopsqlError(t"{' and '.join(changed)} would change; to update, export without {option('check', True)}")
    log.info(f"{' and '.join(map(str, export.files))}: up to date.")


def _lines(path: Path, to: str) -> list[str]:
    """Line ends do not count, since git may change them."""
    if to not in FILE_FORMATS:
        return path.read_text(encoding="utf-8", errors="replace").splitlines()
    found = tables(File(str(path), str(path), path.name, path.stat().st_size, to, None), ["term"], None)
    return [",".join(row) for table in found for row in [table.header, *(cells for _, cells in table.rows)]]

"""`clean`: which file is written where."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import polars as pl

from stopsql import selecting
from stopsql.cleaning.files import READABLE, clean_file
from stopsql.cleaning.objects import clean_object
from stopsql.cleaning.remover import Remover
from stopsql.errors import StopsqlError, UsageError
from stopsql.lists import stop_list
from stopsql.lists.overwriting import refuse_overwrite
from stopsql.messages import option
from stopsql.notes import counted, log, skip_notes
from stopsql.output.files import replacing
from stopsql.parallel import Segmenters
from stopsql.reading.files import File, Finder
from stopsql.reading.kinds import kind_of
from stopsql.reading.options import ReadOptions
from stopsql.reading.sources import find


def clean(
    database: Path,
    given: Sequence[Any],
    named_out: str | os.PathLike[str] | None,
    choice: stop_list.Choice,
    clitics: bool,
    options: ReadOptions,
) -> Any:
    """One file goes to a file, or to stdout. Several go into a folder, under their own names."""
    out = Path(named_out) if named_out else None
    with selecting.documents(database, choice.where) as db:
        segment = Segmenters(options.budget.workers)
        remove = Remover(db, stop_list.read_with_notes(db, choice, in_order=False), clitics, segment)
    if not all(isinstance(source, str | os.PathLike) for source in given):
        if out or len(given) > 1:
            raise UsageError(t"give one frame or list, and no {option('output')}; the cleaned one is returned")
        return clean_object(given[0], remove, options)
    finder = Finder(options.input_format, ignored={os.path.realpath(database)})
    if out and out.is_dir() and not any(out.samefile(source) for source in given if os.path.isdir(source)):
        finder.ignored.add(os.path.realpath(out))  # what an earlier run wrote is not a source
    with ExitStack() as cleanup:
        files = [source for source in find(given, finder, cleanup) if isinstance(source, File)]
        if len(files) > 1:
            for file in (file for file in files if file.format not in READABLE):
                finder.skip("not a kind that clean writes", file.name)
            files = [file for file in files if file.format in READABLE]
        if not files:
            raise StopsqlError("nothing to clean; name files that hold text, CSV, JSON Lines or Parquet")
        targets = _targets(files, out, bool(finder.folders) or str(named_out).endswith(("/", os.sep)))
        refuse_overwrite(filter(None, targets), database, [file.path for file in files])
        for file, target in zip(files, targets, strict=True):
            if target is None:
                clean_file(file, "csv" if file.format == "parquet" else file.format, remove, options, sys.stdout.buffer)
                continue
            format = (kind_of(target.name)[0] if target == out and target.suffix else None) or file.format
            with replacing(target) as partial_file, partial_file.open("wb") as stream:
                clean_file(file, format, remove, options, stream)
    for note in skip_notes(finder.skipped):
        log.warning(note)
    if out:
        log.info(f"Wrote {counted(len(files), 'file')} to {out}.")
    return pl.DataFrame({"source": [file.shown for file in files], "output": [t and str(t) for t in targets]})


def _targets(files: list[File], out: Path | None, has_folder: bool) -> list[Path | None]:
    if out and kind_of(out.name)[1]:
        raise UsageError(f"{out}: clean does not compress; leave that ending off")
    if len(files) == 1 and not (out and (has_folder or out.is_dir())):
        return [out]
    if not out or out.is_file() or (out.suffix and kind_of(out.name)[0] and not out.is_dir()):
        raise UsageError(t"each source is written to a file of its own; give {option('output')} a folder")
    targets = [out / (file.name.rpartition(".")[0] if file.compression else file.name) for file in files]
    if len(set(targets)) < len(targets):
        raise UsageError("two sources have the same name; name the folder that holds both")
    return list(targets)

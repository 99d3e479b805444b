"""The commands that rebuild a list. Users' text in them is quoted for the shell."""

import json
import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from stopsql.lists.stop_list import ListOptions
from stopsql.reading.files import Finder
from stopsql.store import Database
from stopsql.text.settings import Settings

MOST_PATHS = 12
DEFAULTS = [("min_frequency", 1), ("purpose", "general")]
FLAGS = {"input_format": "--as", "purpose": "--for"}


def commands(db: Database, home: Path, choice: ListOptions) -> Iterator[str]:
    settings = Settings.stored(db.settings()).flags() + (["--spark=MASTER"] if db.layout.is_sample else [])
    loads = "select options, list(path order by place) from sources group by options order by min(place)"
    for options, paths in db.rows(loads):
        named = [path for path in paths if path is not None]
        if len(named) < len(paths):
            yield "# Some documents were piped in or came from Python, and must be loaded that way again."
        if named:
            yield shlex.join(
                ["stopsql", "load", *settings, *_flags(json.loads(options)), *_operands(_fewer(named, home))]
            )
    marks = "select decision, reason, list(term order by term) from decisions group by all order by all"
    for decision, reason, terms in db.rows(marks):
        yield shlex.join(["stopsql", "mark", f"--{decision}", *_flags({"reason": reason}), *_operands(terms)])
    chosen = {**choice, "screen": None, "no_screen": not choice.get("screen", True)}
    chosen = {name: value for name, value in chosen.items() if (name, value) not in DEFAULTS}
    yield shlex.join(["stopsql", "export", *_flags(chosen)])


def _flags(options: dict[str, object]) -> Iterator[str]:
    for name, value in options.items():
        flag = FLAGS.get(name, "--" + name.replace("_", "-"))
        for one in value if isinstance(value, list) else [value]:
            if one:
                yield flag if one is True else f"{flag}={one}"


def _operands(words: list[str]) -> list[str]:
    return ["--", *words] if any(word.startswith("-") for word in words) else words


def _fewer(paths: list[str], home: Path) -> list[str]:
    """Many files are named by their folders, where those hold nothing else that would be loaded."""
    if len(paths) <= MOST_PATHS:
        return paths
    folders = sorted({os.path.dirname(path) or "." for path in paths})
    wanted = {os.path.realpath(home / path) for path in paths}
    for named in [[os.path.commonpath(folders) or "."], folders]:
        finder = Finder()
        if {file.path for name in named if (home / name).is_dir() for file in finder.find(str(home / name))} == wanted:
            return named
    return paths

"""The commands that rebuild a list in a database of their own. They name no folder outside the corpus."""

import json
import os
import shlex
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from stopsql.lists.stop_list import ListOptions
from stopsql.messages import DATABASE, given, option
from stopsql.reading.files import Finder
from stopsql.store import Database
from stopsql.text.settings import Settings

MOST_PATHS = 12
DEFAULTS = [("min_frequency", 1), ("purpose", "general")]


@dataclass
class Recipe:
    commands: list[str] = field(default_factory=list)
    # Something that each of the corpus's folders holds. The commands run in the first; the others are $folder2 and on.
    landmarks: dict[str, str] = field(default_factory=dict)
    lacks_sources: bool = False  # that were piped in, or came from Python

    def run(self, command: str, options: dict[str, object], *quoted: str) -> None:
        flags = [shlex.quote(flag.shell) for flag in given(options)]
        self.commands.append(" ".join(["stopsql", command, DATABASE.shell, '"$db"', *flags, *quoted]))

    def operand(self, root: str, path: str) -> str:
        if "://" in path:
            return shlex.quote(path)
        self.landmarks.setdefault(root, path)
        if place := list(self.landmarks).index(root):
            return f'"$folder{place + 1}"/{shlex.quote(path)}'
        return shlex.quote(f"./{path}" if path.startswith(("-", "~")) else path)


def of(db: Database, home: Path, choice: ListOptions) -> Recipe:
    recipe, settings = Recipe(['db="$(mktemp -d)/rebuilt.duckdb"']), Settings.stored(db.settings())
    shared = settings.choices() | {"spark": "local[*]" if db.layout.is_sample else None}
    sources = db.rows("select options, path, name from sources order by place")
    recipe.lacks_sources = not sources or any(path is None for _, path, _ in sources)
    for options, of_one_load in groupby((row for row in sources if row[1]), lambda row: row[0]):
        operands = []
        for root, files in groupby((_split(path, name) for _, path, name in of_one_load), lambda file: file[0]):
            paths = [path for _, path in files]
            operands += [recipe.operand(root, path) for path in _fewer(paths, home / root)]
            if recipe.landmarks.get(root) == ".":
                recipe.landmarks[root] = paths[0]
        recipe.run("load", shared | json.loads(options), *operands)
    marks = "select decision, reason, flatten(list(spellings order by term)) from decisions group by all order by all"
    for decision, reason, words in db.rows(marks):
        recipe.run("mark", {decision: True, "reason": reason}, "--", *map(shlex.quote, words), ">/dev/null")
    chosen = {name: value for name, value in choice.items() if name != "screen" and (name, value) not in DEFAULTS}
    unscreened = [] if choice.get("screen", True) else [option("screen", False)]
    recipe.run("export", chosen, *(flag.shell for flag in [*unscreened, *given({"to": "terms"})]))
    return recipe


def _split(path: str, name: str | None) -> tuple[str, str]:
    """Into the folder that the corpus starts in, and the rest. That is the database's folder, if the file is in it."""
    if "://" in path or not (path.startswith("../") or os.path.isabs(path)):
        return "", path
    rest = name if name and path.endswith(f"/{name}") else os.path.basename(path)
    return path.removesuffix(rest), rest


def _fewer(paths: list[str], root: Path) -> list[str]:
    """Many files are named by their folders, where those give the same files in the same order."""
    if len(paths) <= MOST_PATHS or "://" in paths[0]:
        return paths
    folders = list(dict.fromkeys(os.path.dirname(path) or "." for path in paths))
    wanted = [os.path.realpath(root / path) for path in paths]
    for named in [[os.path.commonpath(folders) or "."], folders]:
        finder = Finder()
        if [file.path for name in named if (root / name).is_dir() for file in finder.find(str(root / name))] == wanted:
            return named
    return paths

"""Where sql/ and data/ are, in a clone or in an installed wheel."""

from importlib import import_module
from pathlib import Path

SQL = Path(import_module("stopsql.sql").__path__[0])
DATA = Path(import_module("stopsql.data").__path__[0])

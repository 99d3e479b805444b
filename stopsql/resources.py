"""Where sql/ and data/ are: inside the package once it is installed, and beside it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "sql").is_dir() else PACKAGE.parent
SQL = _ROOT / "sql"
DATA = _ROOT / "data"

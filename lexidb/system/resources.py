"""Where the files that ship with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "seeds").is_dir() else _PACKAGE.parent

SEEDS = _ROOT / "seeds"
MIGRATIONS = _ROOT / "migrations"

"""The parts of an installation that only some jobs need. pyproject.toml says what each installs."""

import sys
from importlib.util import find_spec

from lexidb.errors import NotInstalled, command, option

EXTRAS = {
    "dask": ("distributed", option("scheduler")),
    "docx": ("docx", "A Word document"),
    "postgres": ("psycopg", "Postgres"),
    "reproduce": ("matplotlib", command("reproduce")),
}
"""For each extra, a module that it brings, and what needs it."""


def require(extra: str) -> None:
    """The advice names this very Python, whose pip has lexidb and so fetches only the extra."""
    module, use = EXTRAS[extra]
    if find_spec(module) is None:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise NotInstalled(
            f'{use} needs the "{extra}" extra. Add it with: '
            f'{python} -m pip install "lexidb[{extra}]"'
        )

"""`--version`, and what is said when an extra is not installed."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from lexidb.system.extras import EXTRAS
from lexidb.version import VERSION

ROOT = Path(__file__).parent.parent
USES = {
    "dask": ["run", "list", "--scheduler", "tcp://127.0.0.1:1"],
    "docx": ["export", "list", "--to", "docx", "-o", "tables.docx"],
    "postgres": ["list", "--db", "postgresql://127.0.0.1:1/none"],
    "reproduce": ["reproduce", "--data", "."],
}


def test_the_version_is_that_of_the_changelog_and_the_citation(lite):
    assert lite("--version").stdout == f"lexidb {VERSION}\n"
    assert re.findall("## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[0] == VERSION
    assert f"\nversion: {VERSION}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert not Path(lite.db).exists()


@pytest.mark.parametrize("extra", EXTRAS)
def test_a_missing_extra_is_named(lite, table, tmp_path, monkeypatch, extra):
    monkeypatch.chdir(tmp_path)
    lite("import", table("Ana hand lima 1", "Bel hand rima 1"))
    before = sorted(tmp_path.iterdir())
    monkeypatch.setitem(sys.modules, EXTRAS[extra][0], None)
    message = lite.fails(*USES[extra])
    assert f'needs the "{extra}" extra' in message and f'install "lexidb[{extra}]"' in message
    assert sorted(tmp_path.iterdir()) == before
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert extra in project["optional-dependencies"]


def test_the_api_and_the_commands_load_without_any_extra():
    script = f"""import sys
sys.modules.update(dict.fromkeys({[module for module, _ in EXTRAS.values()]}))
import lexidb, lexidb.cli
for name in dir(lexidb): getattr(lexidb, name)
lexidb.cli.main()"""
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    assert "--version" in done.stdout, done.stderr

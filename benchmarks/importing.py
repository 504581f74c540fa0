"""`lexidb import` for ABVD, and for ten times its words."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.databases import fresh_sqlite
from benchmarks.harness import ABVD, command, report


def main() -> None:
    rows = []
    with TemporaryDirectory() as name:
        for path in (ABVD, _tenfold(ABVD, Path(name) / "ten times abvd.tsv")):
            with fresh_sqlite() as location:
                cost = command(location, "import", path)
            rows.append((path.stem, cost.cpu, cost.megabytes))
    report("lexidb import", ("list", "CPU s", "peak MB"), rows)


def _tenfold(path: Path, target: Path) -> Path:
    """Each language ten times, under other names."""
    header, *rows = path.read_text("utf-8").splitlines()
    copies = (f"{number}{row}" for number in range(10) for row in rows)
    target.write_text("\n".join([header, *copies]), "utf-8")
    return target

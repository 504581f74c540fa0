"""`lexidb import` beside release 0.1.0, and for ten times the words."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.databases import fresh_sqlite
from benchmarks.harness import ABVD, DATA, ROOT, Cost, python, release, report

TURNS = 5


def main() -> None:
    rows: list[tuple[object, ...]] = []
    with TemporaryDirectory() as name:
        sources = ROOT, release(Path(name))
        for path in (DATA / "cldf/iecor", ABVD):
            turns = [[_import(path, source) for source in sources] for _ in range(TURNS)]
            ours, theirs = map(min, zip(*turns, strict=True))
            rows.append((path.stem, ours.cpu, theirs.cpu, ours.cpu / theirs.cpu, ours.megabytes))
        large = _import(_tenfold(ABVD, Path(name) / "ten.tsv"), ROOT)
    rows.append(("ten times abvd", large.cpu, None, None, large.megabytes))
    report("lexidb import", ("list", "CPU s", "release 0.1.0", "ratio", "peak MB"), rows)


def _import(path: Path, source: Path) -> Cost:
    with fresh_sqlite() as location:
        return python("-m", "lexidb", "--db", location, "import", path, folder=source)


def _tenfold(path: Path, target: Path) -> Path:
    """Each language ten times, under other names."""
    header, *rows = path.read_text("utf-8").splitlines()
    copies = (f"{number}{row}" for number in range(10) for row in rows)
    target.write_text("\n".join([header, *copies]), "utf-8")
    return target

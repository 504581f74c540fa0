"""The time of an import, beside an earlier release's; and for ten times the words.

python -m benchmarks.importing $LEXIDB_DATA FOLDER_OF_THE_RELEASE
"""

import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROUNDS = 5


def cpu_seconds(program: Path, path: Path, folder: Path) -> float:
    """Of `lexidb import` into a new database, run from a checkout."""
    for old in folder.glob("db.sqlite*"):
        old.unlink()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "lexidb", "import", str(path), "--db", "db.sqlite"]
    environment = os.environ | {"PYTHONPATH": str(program)}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def tenfold(path: Path, target: Path) -> Path:
    """Each language ten times, under other names."""
    header, *rows = path.read_text("utf-8").splitlines()
    copies = (f"{number}{row}" for number in range(10) for row in rows)
    target.write_text("\n".join([header, *copies]), "utf-8")
    return target


def main(data: str, release: str) -> None:
    ours, theirs = Path(__file__).parent.parent, Path(release).absolute()
    abvd = Path(data).absolute() / "scale/abvd.tsv"
    with TemporaryDirectory() as name:
        folder = Path(name)
        for path in (Path(data).absolute() / "cldf/iecor", abvd):
            rounds = [[cpu_seconds(x, path, folder) for x in (ours, theirs)] for _ in range(ROUNDS)]
            now, then = map(min, zip(*rounds, strict=True))
            print(f"{path.name}: {now:.2f} s, {now / then:.2f} of the release's {then:.2f} s")
        large = min(cpu_seconds(ours, tenfold(abvd, folder / "ten.tsv"), folder) for _ in range(2))
        print(f"Ten times {abvd.name}: {large:.1f} s, {large / now:.1f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])

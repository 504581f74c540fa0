import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_runs_the_sample_away_from_the_checkout_and_compiles_once(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    environment = {key: value for key, value in os.environ.items() if key != "LEXIDB_DB"}
    environment["PYTHONPATH"] = str(tmp_path / "site")
    environment["NUMBA_CACHE_DIR"] = str(tmp_path / "compiled")

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )

    seeds = python("-c", "from lexidb.system.resources import SEEDS; print(SEEDS)").stdout
    assert Path(seeds.strip()) == tmp_path / "site/lexidb/seeds"
    first, second = (python("-m", "lexidb", "run", "sample", "--scorer", "lcsr") for _ in range(2))
    assert "Proven optimal: 60 of 60" in first.stdout
    assert (first.stderr.count("Preparing"), second.stderr) == (1, "")

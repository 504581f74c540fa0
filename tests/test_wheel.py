import subprocess
import sys
from pathlib import Path


def test_the_wheel_runs_the_sample_away_from_the_checkout_and_compiles_once(tmp_path, wheel):
    environment = wheel | {"NUMBA_CACHE_DIR": str(tmp_path / "compiled")}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )

    seeds = python("-c", "from lexidb.system.resources import SEEDS; print(SEEDS)").stdout
    assert Path(seeds.strip()) == Path(wheel["PYTHONPATH"], "lexidb/seeds")
    first, second = (python("-m", "lexidb", "run", "sample", "--scorer", "lcsr") for _ in range(2))
    assert "Proven optimal: 60 of 60" in first.stdout
    assert (first.stderr.count("Preparing"), second.stderr) == (1, "")

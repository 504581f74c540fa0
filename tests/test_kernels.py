"""Kernels: their cache, numba's switches, and the commands that do without them."""

import os
import subprocess
import sys

import numpy as np
import pytest

import lexidb
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import count_bits, lane_sum, load, maximum, plus_product, splat, store

PROGRAM = """
import logging
import numpy as np
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import lane_sum, load, splat, store
from other import scaled

@kernel
def total(values, one, loaded, stored):
    found = scaled(values[one] + lane_sum(load(values, loaded)))
    store(values, stored, splat(values, 0))
    return found

logging.basicConfig(level=logging.INFO, handlers=[logging.FileHandler("log", "w", "utf-8")])
for places in [(0, 0, 0), (9, 0, 0), (0, 2, 0), (0, 0, 2), (0, -1, 0)]:
    try:
        print(total(np.ones(16, np.float32)[1:10], *places), end=" ")
    except IndexError:
        print("outside", end=" ")
"""
OTHER = """
from lexidb.numeric.compiled import kernel
from factor import FACTOR

@kernel
def scaled(x):
    return x * FACTOR
"""


@pytest.fixture
def program(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    (tmp_path / "other.py").write_text(OTHER, "utf-8")

    def run(factor, cache="cache", checked="0"):
        """What it prints, and whether it had to compile."""
        (tmp_path / "factor.py").write_text(f"FACTOR = {factor}", "utf-8")
        variables = {"NUMBA_CACHE_DIR": str(tmp_path / cache), "PYTHONDONTWRITEBYTECODE": "1"}
        variables |= {"NUMBA_BOUNDSCHECK": checked, "NUMBA_DISABLE_JIT": "0"}
        command = [sys.executable, "program.py"]
        text = subprocess.check_output(command, cwd=tmp_path, env=os.environ | variables, text=True)
        return set(text.split()), text, "Preparing" in (tmp_path / "log").read_text("utf-8")

    return run


def test_the_cache_notices_changes_in_other_files_and_damage(program, tmp_path):
    assert [program(factor)[::2] for factor in (2, 2, 10)] == [
        ({"18.0"}, True),
        ({"18.0"}, False),
        ({"90.0"}, True),
    ]
    for path in (tmp_path / "cache").rglob("*.nbc"):
        path.write_bytes(path.read_bytes()[:-9])
    assert program(2)[0] == {"18.0"}


def test_with_no_folder_to_write_to_nothing_is_cached_elsewhere(program, tmp_path):
    assert program(2, cache="other.py/cache")[0] == {"18.0"}
    assert not list(tmp_path.rglob("*.nbi"))


def test_bounds_checking_checks_vectors_too_and_has_its_own_cache(program):
    assert program(2)[0] == {"18.0"}
    assert program(2, checked="1")[1] == "18.0 outside outside outside outside "


def test_a_failed_allocation_is_a_memory_error():
    with pytest.raises(MemoryError):
        _allocate(1 << 56)


@kernel
def _allocate(size):
    return np.zeros(size)


@kernel
def _compute(floats, integers):
    a, b = load(floats, 0), load(floats, 8)
    store(floats, 0, plus_product(maximum(a, b), a - b, a * b + splat(floats, 0.5)))
    x, y = load(integers, 0), load(integers, 32)
    store(integers, 0, count_bits((x & y) | maximum(x + y, x - y)))
    return lane_sum(b)


def test_compiled_vectors_give_what_their_plain_bodies_give():
    random = np.random.default_rng(0)
    plain = random.normal(size=16).astype(np.float32), random.integers(-999, 999, 64, np.int16)
    floats, integers = map(np.copy, plain)
    assert _compute(floats, integers) == _compute.__wrapped__(*plain)
    assert np.allclose(floats, plain[0], atol=1e-6)
    assert integers.tolist() == plain[1].tolist()


def test_a_run_without_compiling_finds_the_same_sets(tmp_path):
    options = ["--languages", "Dutch,English,French,German", "--db", tmp_path / "both.sqlite"]
    for disabled in "01":
        command = [sys.executable, "-m", "lexidb", "run", "sample", *options]
        subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": disabled}, check=True)
    query = "SELECT word_id, set_id FROM cognate_sets WHERE run_id = {} ORDER BY word_id"
    db = lexidb.Database(tmp_path / "both.sqlite")
    assert lexidb.sql(db, query.format(1)) == lexidb.sql(db, query.format(2)) != []


def heavy_libraries(folder, *commands):
    """Those that a process has loaded after these commands."""
    program = (
        "import sys; from lexidb.cli import application\n"
        "for line in map(str.split, sys.argv[1:]): application(line)(line, standalone_mode=False)\n"
        "print('loaded:', *{'numba', 'alembic', 'ortools', 'rich'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program, *commands], cwd=folder)
    return output.split(b"loaded:")[-1].decode().split()


def test_only_commands_with_kernels_load_numba_and_a_warm_run_loads_nothing_else(tmp_path):
    heavy_libraries(tmp_path, "run sample --db first.sqlite")
    assert heavy_libraries(tmp_path, "run sample") == ["numba"]
    heavy_libraries(tmp_path, "report 1 -o new-tree.html")
    commands = ["--version", "--help", "list", "log sample", "sql VALUES(1)", "show 1"]
    commands += ["show 1 --meaning three", "show 1 --patterns", "check sample"]
    commands += ["report 1 -o stored-tree.html"]
    for source in ("1", "sample"):
        commands += [
            f"export {source} --to {to} -o {source}.{to}" for to in ("tsv", "xlsx", "cldf")
        ]
    commands += ["update sample sample.tsv", "import sample.tsv --name again"]
    commands += ["edit sample set French:eye form=oeil"]
    assert "numba" not in heavy_libraries(tmp_path, *commands)

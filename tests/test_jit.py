"""Kernels: their arguments, their cache, and the rules that they keep."""

import ast
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from lexidb.jit import kernel, release, scratch

ROOT = Path(__file__).parent.parent
PROGRAM = """
import sys
import numpy as np
from lexidb.jit import kernel
from other import scaled

@kernel
def total(values) -> float:
    return scaled(values[0] + values[1])

print(total(np.array([1.0, 2.0])), "numba" in sys.modules)
"""
OTHER = """
from lexidb.jit import kernel
FACTOR = {}

@kernel
def scaled(x) -> float:
    return x * FACTOR
"""


class Span(NamedTuple):
    first: int
    weight: np.float32
    wanted: bool


@kernel
def weigh(table, span, out) -> int:
    sums = scratch((len(table),), np.float64)
    for i in range(len(table)):
        for j in range(span.first, table.shape[1]):
            sums[i] += table[i, j] * span.weight * span.wanted
        out[0][i] = sums[i] + out[1]
    release(sums)
    return -len(table)


@pytest.mark.parametrize("turned", [False, True])
def test_arrays_of_any_layout_numbers_and_tuples_reach_a_kernel(turned):
    table = np.arange(12, dtype=np.int16).reshape(3, 4)
    table = table.T[::-1] if turned else table
    out = np.zeros(len(table))
    assert weigh(table, Span(1, np.float32(0.5), True), (out, -2.25)) == -len(table)
    assert out.tolist() == (table[:, 1:].sum(axis=1) / 2 - 2.25).tolist()


def test_the_cache_spares_numba_and_notices_changes_and_damage(tmp_path):
    def run(factor):
        (tmp_path / "other.py").write_text(OTHER.format(factor))
        variables = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-c", PROGRAM]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | variables, text=True)

    assert [run(2), run(2), run(10)] == ["6.0 True\n", "6.0 False\n", "30.0 True\n"]
    for path in (tmp_path / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert run(2) == "6.0 True\n"


def test_every_kernel_releases_its_scratch():
    checked = 0
    for path in (ROOT / "lexidb").rglob("*.py"):
        for function in ast.parse(path.read_text("utf-8")).body:
            calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
            taken = sum(getattr(call.func, "id", "") == "scratch" for call in calls)
            freed = sum(
                len(call.args) for call in calls if getattr(call.func, "id", "") == "release"
            )
            assert taken == freed, (path.name, function.name)
            checked += taken
    assert checked


def test_a_warm_run_loads_no_heavy_library(tmp_path):
    program = (
        "import sys; from lexidb.cli import application\n"
        "application(['run'])(['run', 'sample', '--db', sys.argv[1]], standalone_mode=False)\n"
        "print({'numba', 'alembic', 'ortools', 'rich'} & set(sys.modules))"
    )
    for name in ("first.sqlite", "second.sqlite"):
        output = subprocess.check_output(
            [sys.executable, "-c", program, tmp_path / name], text=True
        )
    assert output.endswith("set()\n")

"""Quick trials of the libraries that otherwise only slow tests, or only a terminal, call on."""

import io
from contextlib import redirect_stderr

import numpy as np
from distributed import LocalCluster
from matplotlib.image import imread

from lexidb.cli import common
from lexidb.db.engine import Database
from lexidb.system.parallel import start_workers
from lexidb.writers.figures import Panel, draw_curves, draw_heat_map


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_a_bar_with_messages_above_it(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    database = Database(tmp_path / "none.sqlite")
    with redirect_stderr(Terminal()) as screen, common.progress_bars(database) as progress:
        progress("Scoring [red]", 1, 4)
        common.say("A [bold] note")
    assert all(text in screen.getvalue() for text in ("Scoring [red]", "25%", "A [bold] note"))


def test_figures_are_drawn(tmp_path):
    draw_curves(tmp_path / "curves.png", [Panel("A", {"b": [(0, 0), (1, 1)]})], "x", "y")
    draw_heat_map(tmp_path / "map.png", np.eye(3), "A", "x", "y")
    assert imread(tmp_path / "curves.png").shape[:2] == (462, 660)
    assert imread(tmp_path / "map.png").std() > 0.1


def test_a_cluster_gives_results_in_order(tmp_path):
    options = {"n_workers": 1, "processes": False, "protocol": "tcp://", "host": "127.0.0.1"}
    with (
        LocalCluster(dashboard_address=None, local_directory=tmp_path, **options) as cluster,
        start_workers(1, cluster.scheduler_address) as workers,
    ):
        assert list(workers.anywhere(abs, range(-20, 0))) == list(range(20, 0, -1))

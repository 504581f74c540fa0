"""A stored run is never explained by another model than the one that made it."""

import gzip
from dataclasses import replace
from pathlib import Path

import pytest

from lexidb import Database
from lexidb.db import tables
from lexidb.lexicon.trained import load_model, save_model
from lexidb.scorers import adaptive

PAIR = ("--meaning", "night", "--pair", "English", "French")


@pytest.fixture
def retrain(tmp_path, monkeypatch):
    """Makes this release one that ships other weights."""

    def ship():
        model = load_model(adaptive.SHIPPED)
        model.parameters["networks"][-1]["biases"][-1][0] -= 5
        save_model(replace(model, trained_on={}), tmp_path / "later.json")
        monkeypatch.setattr(adaptive, "SHIPPED", tmp_path / "later.json")

    return ship


def test_a_run_of_the_first_release_is_shown_from_its_own_rows(lite, tmp_path):
    frozen = Path(__file__).parent / "frozen/0001.sqlite.gz"
    Path(lite.db).write_bytes(gzip.decompress(frozen.read_bytes()))
    lite("db", "upgrade")
    shown = lite("show", 1, "--pair", 1, 2).stdout
    score = lite.value("SELECT score FROM pair_scores WHERE run_id = 1 AND word_b = 2")
    assert "made by lexidb 0.1.0" in shown and f"Their score is {score:.3f}" in shown
    assert "with probability" not in shown
    columns = lite("show", 1, "--pair", 1, 2, "--format", "json").json()
    query = "SELECT symbol_a, symbol_b, score FROM matrix_scores WHERE family = 'list-learned'"
    assert {tuple(column.values()) for column in columns} <= set(lite.sql(query))
    assert "Only what it stored" not in lite("show", 2, "--pair", 1, 2).stdout
    assert lite.sql("SELECT DISTINCT p_value FROM kinship WHERE run_id = 1") == [(None,)]
    lite("report", 1, "-o", tmp_path / "report.html")
    lite("evaluate", 1)


def test_other_weights_explain_nothing(lite, retrain, tmp_path):
    lite("run", "sample")
    lite("induce", "sample", "--scorer", "adaptive", "--languages", "English,French")
    before = lite("show", 1, *PAIR).stdout
    assert "with probability" in before
    retrain()
    after = lite("show", 1, *PAIR).stdout
    assert "with probability" not in after and after.splitlines()[-2:] == before.splitlines()[-2:]
    assert "Only what it stored" in lite("show", 2, *PAIR).stdout
    lite("report", 2, "-o", tmp_path / "report.html")
    assert 'id="data-matrix">null<' in (tmp_path / "report.html").read_text("utf-8")
    assert "was trained on" in lite("evaluate", 1).stdout


def test_a_score_that_does_not_come_out_again_is_not_explained(lite):
    lite("run", "sample")
    with Database(lite.db).write() as connection:
        connection.execute(tables.pair_score.update().values(score=0.123))
    shown = lite("show", 1, *PAIR).stdout
    assert "Their score is 0.123" in shown and "with probability" not in shown


def test_a_run_is_not_resumed_with_other_weights(lite, retrain):
    lite("run", "sample")
    with Database(lite.db).write() as connection:
        connection.execute(tables.run.update().values(status="interrupted"))
    retrain()
    assert "cannot compute with" in lite.fails("resume", 1)

"""The figures that a report is drawn from."""

import numpy as np
import pytest
from lists import write_table
from report.pages import data_of

from lexidb.jobs.detecting import running
from lexidb.jobs.publishing.report_accuracy import precision_recall


def metric(lexidb, name):
    return lexidb.value(f"SELECT value FROM evaluations WHERE metric = '{name}' AND scope = 'all'")


@pytest.mark.parametrize("size", [0, 1, 50, 3000])
def test_every_point_of_a_curve_is_what_its_threshold_gives(size):
    random = np.random.default_rng(size)
    scores = random.random(size).round(3 if size > 50 else 1)
    right = random.random(size) < scores
    wanted = right.sum() + 5
    points = precision_recall(scores, right, wanted)
    for recall, precision, score in points:
        taken = right[scores >= score]
        assert (recall, precision) == (taken.sum() / wanted, taken.mean())
    assert [point[2] for point in points[-1:]] == sorted(scores)[:1] and len(points) < 250


@pytest.mark.parametrize("stored", ["all", "above threshold"])
@pytest.mark.parametrize("options", [[], ["--keep-every", "2"]])
def test_the_curve_passes_through_the_runs_own_metrics(
    lite, tmp_path, monkeypatch, stored, options
):
    if stored != "all":
        monkeypatch.setattr(running, "MAX_STORED_PAIRS", 0)
    lite("run", "sample", "--scorer", "lcsr", "--threshold", 0.45, "--partition", "none", *options)
    (curve,) = data_of(lite, tmp_path)["curves"]
    above = [point[:2] for point in curve["points"] if point[2] > 0.45]
    own = [metric(lite, "pair_recall"), metric(lite, "pair_precision")]
    assert above[-1] == pytest.approx(own, abs=1e-4)
    assert curve["stored_pairs"] == stored
    assert curve["points"][-1][0] == (1 if stored == "all" else above[-1][0])


def test_an_inductions_curve_ends_at_its_metrics(lite, tmp_path):
    lite("induce", "sample", "--languages", "English,German,Dutch")
    own = [metric(lite, "pair_recall"), metric(lite, "pair_precision")]
    assert data_of(lite, tmp_path)["curves"][0]["points"][-1][:2] == pytest.approx(own, abs=1e-4)


def test_only_runs_with_the_same_task_are_compared(lexidb, tmp_path):
    lexidb("run", "sample", "--scorer", "nedit")
    lexidb("run", "sample", "--scorer", "nedit", "--languages", "English,German")
    lexidb("run", "sample", "--scorer", "nedit", "--keep-gold")
    lexidb("run", "sample", "--scorer", "lcsr")
    lexidb("evaluate", 1)
    data = data_of(lexidb, tmp_path, 4)
    assert [curve["run"] for curve in data["curves"]] == [4, 1]
    assert [line["run"] for line in data["history"]] == [1, 2, 4, 5]
    assert data["history"][-1]["remarks"] == ["run 1 evaluated again"]
    assert data_of(lexidb, tmp_path, 3)["curves"] == []


def test_the_words_that_gold_places_otherwise_are_marked(lite, tmp_path):
    source = """DOCULECT | CONCEPT | TOKENS | COGID
        Ana | hand | l i m a | 1
        Bek | hand | l i m a | 1
        Cor | hand | l i m a | 2
        Dun | hand | k o t u | 1
        Eke | hand | l i m a | 1?
        Fal | hand | l i m a |"""
    lite("run", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr")
    assert data_of(lite, tmp_path)["words"]["verdict"] == [0, 0, 1, 2, 0, 0]


@pytest.mark.parametrize("scorer", ["adaptive", "pam:own"])
def test_the_matrix_is_the_one_that_sql_shows(lite, tmp_path, scorer):
    lite("train", "sample", "--name", "own")
    lite("run", "sample", "--scorer", scorer, *["--power", 2] * (scorer != "adaptive"))
    where = "family = 'sample-learned'" if scorer == "adaptive" else "family = 'own' AND power = 2"
    cells = lite.sql(f"SELECT symbol_a, symbol_b, score FROM matrix_scores WHERE {where}")
    stored, matrix = {(a, b): score for a, b, score in cells}, data_of(lite, tmp_path)["matrix"]
    sounds = matrix["symbols"][:-1]
    expected = [[stored[a, b] for b in sounds] for a in sounds]
    assert len(sounds) > 20
    assert np.allclose(np.array(matrix["scores"])[:-1, :-1], expected, atol=0.0051)


def test_coordinates_are_read_as_typed_and_the_pacific_stays_whole(lite, tmp_path):
    source = """DOCULECT | CONCEPT | TOKENS | Latitude | Longitude
        Fijian | five | l i m a | -17,8 | 178
        Samoan | five | l i m a | 13.9° S | 171.8 W
        Tongan | five | n i m a | ? | ?"""
    lite("run", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr")
    found = data_of(lite, tmp_path)["map"]
    assert found["places"] == [[0, 178, -17.8], [1, 188.2, -13.9]]
    assert found["bounds"][2] - found["bounds"][0] < 20 and len(found["coasts"]) > 4

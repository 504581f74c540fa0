"""The figures that the papers and the sources fix."""

import pytest

from lexidb.papers import bergsma_kondrak


def test_the_whole_of_dyen_is_proven_optimal(lite, data):
    lite("run", data / "dyen/iedata-with-intro.txt", "--scorer", "lcsr", "--threshold", 0.5)
    assert lite.sql("SELECT status, count(*), sum(objective) FROM partitions GROUP BY 1") == [
        ("optimal", 200, pytest.approx(14_884.74, abs=0.01))
    ]
    assert lite.value("SELECT count(*) FROM pair_score") == 860_026
    assert lite.sql("SELECT level, count(*) FROM gold_pairs GROUP BY 1 ORDER BY 1") == [
        ("certain", 206_727),
        ("doubtful", 16_628),
    ]
    output = lite("run", "dyen", "--scorer", "pam:day6b", "--languages", "French,Irish A,Czech")
    assert "Training day6b on dyen" in output.stderr
    assert "Training pairs: 641" in lite("show", "day6b").stdout


def test_both_papers_are_reproduced(lite, data, tmp_path, monkeypatch):
    monkeypatch.setattr(bergsma_kondrak, "THRESHOLDS", bergsma_kondrak.THRESHOLDS[8:18])
    rows = lite("reproduce", "--data", data, "-o", tmp_path / "figures", "--format", "json").json()
    found = {(row["row"], row["column"]): row for row in rows}
    rivals = ("NEDIT", "ALINE", "PHMM", "DBN", "Kondrak 2009")
    for column in (*rivals, "DAY6 NW", "DAY6 SW", "DAY6b NW", "DAY6b SW"):
        row = found["average", column]
        assert row["computed"] == pytest.approx(
            row["quoted"], abs=0.005 if column == "NEDIT" else 0.02
        )
    assert found["average", "DAY6b SW"]["computed"] >= 0.73
    order = ("NEDIT", "ALINE, words", "ALINE", "LLW", "PHMM")
    averages = [found["average", column]["computed"] for column in order]
    assert averages == sorted(set(averages))
    exact, components = (found["LCSR", method] for method in ("exact", "components"))
    assert exact["computed"] >= 0.595 > components["computed"]
    assert found["0.6", "objective"]["computed"] == "139.57, optimal"
    assert all(
        "optimal" in found[threshold, "objective"]["computed"]
        for threshold in ("0.7", "0.5", "0.4")
    )
    query = "SELECT max(value) FROM evaluations WHERE metric = 'set_f' AND scorer = 'lcsr'"
    assert lite.value(f"{query} AND run_id = {exact['run_id']}") == exact["computed"]
    assert lite.value("SELECT max(seen_in_training) FROM evaluations") == 0
    figures = list((tmp_path / "figures").iterdir())
    assert [path.read_bytes()[1:4] for path in figures] == [b"PNG"] * 5


def test_reproduce_names_a_missing_file(lite, tmp_path):
    assert "dyen/iedata-with-intro.txt" in lite.fails("reproduce", "--data", tmp_path)

"""Who is related, in the view and the summary; and lists of several families."""

from unittest.mock import Mock

import pytest

import lexidb as api
from benchmarks.detection import write_rows
from benchmarks.evolved import evolved_family
from benchmarks.kills import snapshot
from lexidb.jobs.detecting import meaning_task, result_rows, running
from lexidb.scorers.adaptive import scores


@pytest.fixture
def mixed(tmp_path):
    """Three families. Gold calls one word cognate across the first two."""
    rows = [row for seed in range(3) for row in evolved_family(seed, 8, 80)]
    rows[640] = rows[640]._replace(label=rows[0].label)
    return write_rows(tmp_path / "mixed.tsv", rows, labelled=True)


def test_the_view_and_the_summary_say_who_is_related(lexidb):
    summary = " ".join(lexidb("run", "sample").stdout.split())
    assert "36 of 45 pairs" in summary and "No relative is shown for Finnish." in summary
    rows = lexidb.sql("SELECT language_a, language_b, shared, p_value FROM kinship")
    assert len(rows) == 90
    assert all((p < 0.05) == ("Finnish" not in (a, b)) for a, b, _, p in rows)
    distances = lexidb.sql("SELECT language_a, language_b, 1 - distance FROM distances")
    assert {row[:2]: row[2] for row in rows} == pytest.approx({r[:2]: r[2] for r in distances})


def test_kesslers_unrelated_languages_show_no_kinship(lite, data):
    lite("run", data / "kessler/comparanda.xml")
    related = lite.sql("SELECT DISTINCT language_a FROM kinship WHERE p_value < 0.05")
    assert sorted(related) == [("Albanian",), ("English",), ("French",), ("German",), ("Latin",)]


def test_a_family_has_the_sets_and_scores_that_it_has_alone(lite, mixed):
    assert "fall into 3 groups" in lite("run", mixed).stdout
    lite("run", mixed, "--languages", ",".join(f"F1-{n}" for n in range(8)))
    for query in (
        "SELECT word_id, label FROM cognate_sets WHERE language LIKE 'F1%'",
        "SELECT word_a, word_b, score FROM pair_scores "
        "WHERE language_a LIKE 'F1%' AND language_b LIKE 'F1%'",
    ):
        assert sorted(lite.sql(f"{query} AND run_id = 1")) == sorted(
            lite.sql(f"{query} AND run_id = 2")
        )
    for pair, says in (
        (("F0-0", "F1-0"), "no sign of kinship"),
        (("F2-0", "F2-1"), "counted again"),
    ):
        shown = lite("show", 1, "--meaning", "m3", "--pair", *pair).stdout
        assert says in shown and "Only what it stored" not in shown


def test_a_large_list_compares_no_two_families_and_has_the_same_sets_and_metrics(
    lite, mixed, monkeypatch
):
    lite("run", mixed)
    for module in (meaning_task, scores):
        monkeypatch.setattr(module, "MOST_PAIRS_ACROSS_FAMILIES", 0)
    monkeypatch.setattr(result_rows, "MOST_LANGUAGES_IN_ALL_PAIRS", 10)
    assert "were not compared" in " ".join(lite("run", mixed).stdout.split())
    small, large = (snapshot(api.Database(lite.db), run) for run in (1, 2))
    assert small["alignments"] == large["alignments"]
    query = "SELECT metric, scope, round(value, 9) FROM evaluations WHERE metric NOT LIKE '%11pt'"
    assert lite.sql(f"{query} AND run_id = 1") == lite.sql(f"{query} AND run_id = 2")
    assert lite.sql("SELECT pair_count FROM runs ORDER BY run_id") == [(80 * 276,), (80 * 84,)]
    assert large["kinship"] < small["kinship"] and large["kinship"].total() == 3 * 56
    with monkeypatch.context() as stopped:
        stopped.setattr(running, "STORE_AFTER_SECONDS", 0)
        stopped.setattr(running, "contradictions", Mock(side_effect=KeyboardInterrupt))
        lite.fails("run", mixed)
    lite("resume")
    assert snapshot(api.Database(lite.db), 3) == large

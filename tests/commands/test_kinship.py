"""Who is related, in the view and the summary; and lists of several families."""

from unittest.mock import Mock

import numpy as np
import pytest
from exports import export

import lexidb as api
from benchmarks.detection import lexicon_in, part, write_rows
from benchmarks.evolved import evolved_family
from benchmarks.kills import snapshot
from benchmarks.kinship import top_branches
from benchmarks.mixtures import by_concepticon
from benchmarks.tables import table, write_table
from lexidb.history import trees
from lexidb.history.kinship.families import find_kinship
from lexidb.history.kinship.pairs import PairTests
from lexidb.history.skeletons import Skeletons
from lexidb.jobs.detecting import kinship, meaning_task, result_rows, running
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


def test_the_families_are_stored_once_and_never_found_again(lexidb, tmp_path, monkeypatch):
    lexidb("run", "sample")
    rows = lexidb.sql("SELECT language, family_id, p_value FROM families")
    assert {name for name, family, _ in rows if family == 2} == {"Finnish"}
    assert all(p is None if name == "Finnish" else p < 0.05 for name, _, p in rows)
    related = lexidb.sql("SELECT language_a, language_b, related FROM kinship")
    assert all(flag == ("Finnish" not in pair) for *pair, flag in related)
    monkeypatch.setattr(kinship, "find_kinship", Mock(side_effect=AssertionError))
    monkeypatch.setattr(trees, "RESAMPLINGS", 20)
    lexidb("show", 1)
    lexidb("reconstruct", 1)
    lexidb("report", 1, "-o", tmp_path / "report.html")
    assert "Czech with 8 more, Finnish" in export(lexidb, tmp_path, 1, "newick")[1]


@pytest.mark.parametrize("name", ["huon", "sino-tibetan"])
def test_branches_named_as_families_give_what_the_list_gives_without(lite, data, tmp_path, name):
    path = data / f"test/{name}.tsv"
    branches = top_branches(lexicon_in(path), data / f"trees/{name}.nwk")
    rows = [row | {"FAMILY": branches.get(row["DOCULECT"], "")} for row in table(path)]
    lite("run", path)
    summary = " ".join(lite("run", write_table(tmp_path / "named.tsv", rows)).stdout.split())
    assert "All the languages are one family" in summary and "were joined" in summary
    for query in (
        "SELECT source_id, label FROM cognate_sets",
        "SELECT source_id, probability FROM loans",
        "SELECT language_a, language_b, shared, p_value, related FROM kinship",
    ):
        without, named = (sorted(lite.sql(f"{query} WHERE run_id = {run}")) for run in (1, 2))
        assert named == without


def test_ie_cor_is_one_family_though_no_pair_shows_it_for_armenian(data):
    words = part("", lexicon_in(data / "cldf/iecor")).segmented
    nobody = np.zeros((len(words.languages),) * 2, np.bool_)
    found = find_kinship(words, [""] * len(nobody), np.zeros(170, np.bool_), nobody, nobody[0])
    assert not found.family.any()
    armenian = np.char.startswith(words.languages, "Armenian")
    assert (
        PairTests.of(Skeletons.of(words)).corrected().square()[np.ix_(armenian, ~armenian)].min()
        > 0.05
    )


def test_germanic_and_uralic_have_two_ancestors_and_two_trees(lite, data, tmp_path):
    lists = {
        name: lexicon_in(data / f"{name}.tsv") for name in ("train/indo-european", "test/uralic")
    }
    ours, theirs = by_concepticon(lists).values()
    germanic = ("Danish", "Swedish", "English", "German", "Dutch_List")
    rows = [row for row in ours if row.language.endswith(germanic)] + theirs
    lite("run", write_rows(tmp_path / "a.tsv", rows))
    sizes = "SELECT count(*), count(DISTINCT substr(language, 1, 4)) FROM families"
    assert lite.sql(f"{sizes} GROUP BY family_id ORDER BY family_id") == [(7, 1), (5, 1)]
    lite("reconstruct", 1)
    assert lite.value("SELECT count(DISTINCT language) FROM predictions") == 2
    assert "no_evidence_of_kinship" in export(lite, tmp_path, 1, "newick")[0].read_text("utf-8")

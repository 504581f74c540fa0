"""A run's tree and curve are made once, and then read from the database."""

import pytest
from exports import export

from lexidb.history import trees
from lexidb.jobs.comparing import new_trees
from lexidb.jobs.publishing import report_accuracy


@pytest.fixture
def ran(lexidb, monkeypatch):
    monkeypatch.setattr(trees, "RESAMPLINGS", 20)
    lexidb("run", "sample", "--scorer", "lcsr")
    return lexidb


def test_a_stored_tree_and_curve_give_the_same_files(ran, tmp_path, monkeypatch):
    ran("report", 1, "-o", tmp_path / "first.html")
    rooted = export(ran, tmp_path, 1, "newick", "--outgroup", "French,Spanish")[0].read_text()
    monkeypatch.setattr(new_trees, "family_trees", None)
    monkeypatch.setattr(report_accuracy, "stored_pairs", None)
    ran("edit", "sample", "rename", "language", "French", "Gaulish")
    ran("report", 1, "-o", tmp_path / "second.html")
    assert (tmp_path / "first.html").read_bytes() == (tmp_path / "second.html").read_bytes()
    assert (
        export(ran, tmp_path, 1, "newick", "--outgroup", "Spanish,French")[0].read_text() == rooted
    )
    assert export(ran, tmp_path, 1, "newick")[0].read_text() != rooted
    assert set(ran.sql("SELECT tree_id, outgroup FROM trees")) == {
        (1, None),
        (2, "French, Spanish"),
    }


def test_each_choice_of_words_has_its_own_tree_whose_nodes_lead_to_a_root(ran, tmp_path):
    for options in ((), ("--without", "Dutch"), ("--meanings", "night,water,eye,fish")):
        export(ran, tmp_path, 1, "newick", *options)
    tips = ran.sql("SELECT count(language) FROM trees GROUP BY tree_id ORDER BY tree_id")
    assert tips == [(10,), (9,), (10,)]
    nodes = ran.sql("SELECT tree_id, node_id, parent_id, language FROM trees")
    forks = {(tree, node) for tree, node, _, language in nodes if language is None}
    assert all(
        parent is None or ((x, parent) in forks and parent < node) for x, node, parent, _ in nodes
    )
    ran("delete", "run", 1)
    assert ran.value("SELECT count(*) FROM tree_node") == 0

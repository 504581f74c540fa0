"""Merging the decisions that readers save from a report."""

import json

import pytest

import lexidb as api

JUDGED = (
    "Ana hand lima 1",
    "Bek hand rima 1",
    "Cor hand lime 2",
    "Dun hand kotu 1",
    "Eke hand koto",
)
SETS = [
    {"label": "hand-1", "word_ids": [1, 2, 3]},
    {"label": "hand-4", "word_ids": [4, 5]},
    {"label": "new set 1", "word_ids": []},
]


@pytest.fixture
def saved(lexidb, table, tmp_path):
    lexidb("run", table(*JUDGED), "--scorer", "lcsr")
    digest = api.open(lexidb.db)["list"].find().digest

    def save(*decisions, **changes):
        head = {"lexidb_decisions": 1, "dataset": "list", "revision": 1, "digest": digest}
        data = head | {"run": 1, "by": "", "decisions": decisions, "sets": SETS} | changes
        (path := tmp_path / "list-decisions.json").write_text(json.dumps(data))
        return path

    return save


def pairs(lexidb):
    return sorted(lexidb.sql("SELECT word_a, word_b FROM gold_pairs"))


def test_a_move_leaves_other_judgements_alone_even_if_the_run_is_gone(lexidb, saved):
    lexidb("delete", "run", 1)
    lexidb("update", "list", saved({"word_id": 5, "set": 0}), "--dry-run")
    assert pairs(lexidb) == [(1, 2), (1, 4), (2, 4)]
    lexidb("update", "list", saved({"word_id": 5, "set": 0}))
    assert pairs(lexidb) == [(1, 2), (1, 4), (1, 5), (2, 4), (2, 5), (4, 5)]


def test_a_file_can_be_merged_again_with_more_in_it(lexidb, saved):
    first = {"word_id": 1, "set": 2, "note": "odd"}
    for _ in range(2):
        lexidb("update", "list", saved(first))
    assert lexidb.value("SELECT max(revision) FROM revisions") == 2
    lexidb("update", "list", saved(first, {"word_id": 3, "set": 2}))
    assert pairs(lexidb) == [(1, 3), (2, 4), (2, 5), (4, 5)]


def test_notes_add_up_but_moves_clash(lexidb, saved):
    lexidb("update", "list", saved({"word_id": 3, "set": 2, "note": "one", "loan": False}))
    other = saved({"word_id": 3, "set": 1, "note": "two"})
    assert "Cor 'lime'" in lexidb.fails("update", "list", other)
    lexidb("update", "list", other, "--prefer", "file")
    extra = api.open(lexidb.db)["list"].words().extra[2]
    assert extra == {"NOTE": "one; two", "LOAN": "no"} and (3, 4) in pairs(lexidb)


def test_two_readers_of_an_unjudged_list_can_move_words_of_one_meaning(lite, table, tmp_path):
    lite("run", table(*(" ".join(row.split()[:3]) for row in JUDGED)), "--scorer", "lcsr")
    head = {"lexidb_decisions": 1, "dataset": "list", "revision": 1, "run": 1, "by": ""}
    head |= {"digest": api.open(lite.db)["list"].find().digest, "sets": SETS}
    for word, into in ((3, 1), (4, 0), (4, 0)):
        decisions = {"decisions": [{"word_id": word, "set": into}]}
        (tmp_path / "saved.json").write_text(json.dumps(head | decisions))
        lite("update", "list", tmp_path / "saved.json")
    assert pairs(lite) == [(1, 2), (1, 4), (2, 4), (3, 5)]


def test_a_file_that_does_not_fit_is_refused_with_the_cause(lexidb, saved):
    def refusal(*decisions, **changes):
        return lexidb.fails("update", "list", saved(*decisions, **changes))

    assert "another dataset" in refusal(digest="0" * 10)
    assert "later lexidb" in refusal(lexidb_decisions=2)
    assert "no word 99" in refusal({"word_id": 99, "note": "x"})
    assert "no set 7" in refusal({"word_id": 1, "set": 7})
    assert "damaged" in refusal({"word_id": 1, "loan": "no"}) and "damaged" in refusal(sets=None)
    (path := saved()).write_text(path.read_text()[:60])
    assert "damaged" in lexidb.fails("update", "list", path)
    assert lexidb.value("SELECT max(revision) FROM revisions") == 1

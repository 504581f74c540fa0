"""Merging the decisions that readers save from a report."""

import json

import pytest
from edited_tables import pairs

import lexidb as api

JUDGED = (
    "Ana hand lima 1",
    "Bek hand rima 1",
    "Cor hand lime 2",
    "Dun hand kotu 3",
    "Eke hand koto",
)
SETS = [
    {"label": "hand-1", "word_ids": [1, 2, 3]},
    {"label": "hand-4", "word_ids": [4, 5]},
    {"label": "new set 1", "word_ids": []},
]


@pytest.fixture
def rows():
    return JUDGED


@pytest.fixture
def saved(lexidb, table, tmp_path, rows):
    lexidb("run", table(*rows), "--scorer", "lcsr")
    digest = api.open(lexidb.db)["list"].find().digest

    def save(*decisions, name="list-decisions", **changes):
        head = {"lexidb_decisions": 1, "dataset": "list", "revision": 1, "digest": digest}
        data = head | {"run": 1, "by": "", "decisions": decisions, "sets": SETS} | changes
        (path := tmp_path / f"{name}.json").write_text(json.dumps(data))
        return path

    return save


def cells(lexidb, key):
    return api.open(lexidb.db)["list"].words().extra[key - 1]


def test_a_move_leaves_other_judgements_alone_even_if_the_run_is_gone(lexidb, saved):
    lexidb("delete", "run", 1)
    lexidb("update", "list", saved({"word_id": 3, "set": 1}), "--dry-run")
    assert pairs(lexidb) == [(1, 2)]
    lexidb("update", "list", saved({"word_id": 3, "set": 1}))
    assert pairs(lexidb) == [(1, 2), (3, 4), (3, 5), (4, 5)]
    assert lexidb.sql("SELECT word_id FROM lexicon WHERE proposed_by = 1") == [(5,)]


def test_a_move_into_a_set_that_the_judgements_divide_is_a_clash(lexidb, saved):
    message = lexidb.fails("update", "list", path := saved({"word_id": 5, "set": 0}))
    assert "2 sets: Ana 'lima', Bek 'rima' (1); Cor 'lime' (2)" in message
    lexidb("update", "list", path, "--prefer", "file")
    assert pairs(lexidb) == [(1, 2), (1, 5), (2, 5)]


@pytest.mark.parametrize("marked", [False, True])
def test_the_later_decision_stands(lexidb, saved, marked):
    def merge(*decisions):
        marks = {"copy": "x", "saved": next(count), "name": f"a{len(decisions)}"} if marked else {}
        return lexidb("update", "list", saved(*decisions, **marks)).stdout

    count = iter(range(1, 9))
    merge({"word_id": 1, "set": 2, "note": "od", "loan": True})
    assert "Nothing changes" in merge({"word_id": 1, "set": 2, "note": "od", "loan": True})
    merge({"word_id": 1, "set": 1, "note": "odd"})
    assert (pairs(lexidb), cells(lexidb, 1)) == ([(1, 4), (1, 5), (4, 5)], {"NOTE": "odd"})
    assert lexidb.value("SELECT sum(loan) FROM lexicon") == 0
    merge({"word_id": 1, "set": 1, "note": "odd"}, {"word_id": 2, "set": 2})
    merge({"word_id": 1, "set": 1, "note": "odd"})
    merge()
    assert api.diff_revisions(api.Database(lexidb.db), "list@1") == []


def test_an_older_file_does_not_undo_a_later_one(lexidb, saved):
    lexidb("update", "list", saved({"word_id": 1, "note": "two"}, copy="x", saved=2))
    older = saved({"word_id": 1, "note": "one"}, copy="x", saved=1, name="older")
    assert "saved before list-decisions.json" in lexidb.fails("update", "list", older)


@pytest.mark.parametrize("mark", ["by", "copy", "name"])
def test_two_readers_notes_add_up_but_their_moves_clash(lexidb, saved, mark):
    first = {"word_id": 1, "set": 2, "note": "one", "loan": False}
    lexidb("update", "list", saved(first, **{mark: "a"}))
    other = saved({"word_id": 1, "set": 1, "note": "two"}, **{mark: "b"})
    assert "Ana 'lima'" in lexidb.fails("update", "list", other)
    lexidb("update", "list", other, "--prefer", "file")
    assert cells(lexidb, 1) == {"NOTE": "one; two", "LOAN": "no"} and (1, 4) in pairs(lexidb)


@pytest.mark.parametrize("rows", [[" ".join(row.split()[:3]) for row in JUDGED]])
def test_two_readers_of_an_unjudged_list_can_move_words_of_one_meaning(lexidb, saved):
    lexidb("update", "list", saved({"word_id": 3, "set": 2}, by="a"))
    lexidb("update", "list", saved({"word_id": 4, "set": 0}, by="b"))
    assert pairs(lexidb) == [(1, 2), (1, 4), (2, 4)]


@pytest.mark.parametrize("rows", [[" ".join(row.split()[:3]) for row in JUDGED]])
def test_a_confirmed_word_is_the_readers_own_judgement(lexidb, saved):
    lexidb("update", "list", saved({"word_id": 4, "set": 1}))
    assert pairs(lexidb) == [(1, 2), (1, 3), (2, 3), (4, 5)]
    assert lexidb.sql("SELECT word_id FROM lexicon WHERE proposed_by IS NULL") == [(4,)]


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

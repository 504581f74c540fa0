"""list, show, diff, evaluate and delete."""

import pytest

from lexidb.db import tables

LCSR = ("--scorer", "lcsr")
WORDS = (
    *("A split aaaa 1", "B split aaab 2"),
    *("A merged aaaa 3", "B merged zzzz 3"),
    *("A moved aaaa 4", "B moved aaab 5", "C moved zzzz 5"),
    *("A same aaaa 6", "B same aaab 6", "C same qq"),
)


def test_diff_names_splits_merges_and_moves(lexidb, table):
    lexidb("run", table(*WORDS), *LCSR)
    rows = lexidb("diff", "latest", "gold", "--format", "json").json()
    assert {(row["change"], row["meaning"]) for row in rows} == {
        *((kind, kind) for kind in ("split", "merged", "moved")),
        ("removed", "same"),
    }
    assert "1 set unchanged, 1 split, 1 merged, 1 moved" in lexidb("diff", 1).stdout
    lexidb("run", "list", *LCSR, "--threshold", 0.9, "--languages", "A,B")
    assert "3 split, 0 merged, 0 moved. Only in run 1: 2 words" in lexidb("diff", 1, 2).stdout


@pytest.mark.parametrize(
    "job", [("run", *LCSR), ("run", *LCSR, "--partition", "none"), ("induce",)]
)
def test_an_old_run_is_evaluated_against_new_judgements(lite, table, job):
    lite(job[0], table(*WORDS), *job[1:])
    old = lite.sql("SELECT * FROM evaluations")
    relabelled = [row[:-1] + "1" if row.startswith("B split") else row for row in WORDS]
    lite("import", table(*relabelled, name="edited"), "--name", "list", "--judgements", "checked")
    lite("evaluate", 1)
    lite("evaluate", 1, "--judgements", "original")
    lite(job[0], "list", *job[1:])
    first, checked, original, rerun = (
        sorted(lite.sql(f"SELECT metric, scope, value FROM evaluations WHERE run_id = {run}"))
        for run in (1, 2, 3, 4)
    )
    assert first == original != checked == rerun
    assert lite.sql("SELECT * FROM evaluations WHERE run_id = 1") == old


def test_show_prints_aligned_sets_and_explains_a_pair(lexidb):
    lexidb("run", "sample", *LCSR)
    assert "drie   d - r - i e" in lexidb("show", "--meaning", "Three").stdout
    explained = lexidb("show", 1, "--meaning", "night", "--pair", "English", "Nacht").stdout
    assert "3 of the longer word's 5" in explained
    assert "0.600, above the threshold" in explained
    assert "one meaning" in lexidb.fails("show", "--pair", 1, 11)
    assert "Did you mean 'night'" in lexidb.fails("show", "--meaning", "nigth")


def test_the_explained_score_is_the_stored_one(lite):
    lite("run", "sample")
    score = lite.value("SELECT score FROM pair_scores WHERE word_a = 1 AND word_b = 5")
    assert f"Their score is {score:.3f}" in lite("show", "--pair", 5, 1).stdout


def test_list_and_show_describe_what_is_stored(lexidb):
    lexidb("train", "sample", "--name", "p")
    lexidb("run", "sample", *LCSR)
    assert [row["what"] for row in lexidb("list", "--format", "json").json()] == [
        "dataset",
        "model",
        "run",
    ]
    assert lexidb("list", "datasets", "--format", "json").json()[0]["words"] == 600
    assert lexidb("list", "judgements", "--format", "json").json()[0]["is_current"] == "yes"
    assert "word_confidence" in lexidb("list", "views").stdout
    assert "kessler" in lexidb("list", "catalogue").stdout
    assert "model-labelled" in lexidb("show", "sample").stdout
    assert (
        len(lexidb("show", "dataset", "sample", "--meaning", "eye", "--format", "json").json())
        == 10
    )
    assert "Trained on sample" in lexidb("show", "p@1", "--power", 2).stdout
    assert "no run 7" in lexidb.fails("show", 7)


def test_users_text_is_printed_as_it_is(lite, table):
    lite("run", table("[red]A[/red] :smile: lima", "B :smile: lima"), *LCSR)
    assert "[red]A[/red]" in lite("show", "--meaning", ":smile:").stdout
    assert "\x1b" not in lite("sql", "SELECT char(27) || '[2J' AS x").stdout


def test_deleting_refuses_to_take_more_than_was_named_and_leaves_nothing(lexidb):
    for _ in range(2):
        lexidb("train", "sample", "--name", "p", "--languages", "English,German")
        lexidb("run", "sample", "--scorer", "pam:p")
    assert "--with-runs" in lexidb.fails("delete", "sample")
    assert "several versions" in lexidb.fails("delete", "model", "p")
    assert "belongs to runs (2)" in lexidb.fails("delete", "p@2")
    lexidb("delete", "latest")
    lexidb("delete", "p@2")
    assert lexidb.sql("SELECT DISTINCT run_id FROM pair_scores") == [(1,)]
    assert "Run 3 " in lexidb("run", "sample", *LCSR).stdout
    lexidb("delete", "dataset", "sample", "--with-runs")
    lexidb("delete", "p")
    for name in set(tables.metadata.tables) - {"counter"}:
        assert lexidb.value(f"SELECT count(*) FROM {name}") == 0, name

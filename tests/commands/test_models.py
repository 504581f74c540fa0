import json

import pytest

from lexidb.lexicon.trained import load_model

NORTH, SOUTH = "English,German,Dutch,Swedish", "French,Spanish,Italian"


def test_training_adds_a_version_and_records_its_data(lexidb):
    assert "version 1" in lexidb("train", "sample", "--name", "mine", "--languages", NORTH).stdout
    first = lexidb.sql("SELECT * FROM matrix_scores ORDER BY power, symbol_a, symbol_b")
    assert "version 2" in lexidb("train", "sample", "--name", "mine", "--no-gap-symbol").stdout
    query = "SELECT * FROM matrix_scores WHERE version = 1 ORDER BY power, symbol_a, symbol_b"
    assert lexidb.sql(query) == first
    assert lexidb.sql("SELECT DISTINCT version FROM matrix_scores WHERE symbol_a = '-'") == [(1,)]
    ((trained_on, sources),) = lexidb.sql(
        "SELECT trained_on, sources FROM models WHERE version = 1"
    )
    assert json.loads(trained_on) == {"sample": NORTH.split(",")}
    assert json.loads(sources)["sample"]["judgements"] == "original"
    for scorer in ("pam:mine", "pam:mine@1"):
        lexidb("run", "sample", "--scorer", scorer, "--partition", "none")
    assert lexidb.sql("SELECT scorer, model_version FROM runs ORDER BY run_id") == [
        ("pam:mine", 2),
        ("pam:mine", 1),
    ]
    assert "no version 3" in lexidb.fails("run", "sample", "--scorer", "pam:mine@3")


def test_evaluating_on_trained_languages_is_flagged(lite):
    lite("train", "sample", "--name", "north", "--languages", NORTH)
    assert (
        "trained on"
        not in lite("run", "sample", "--scorer", "pam:north", "--languages", SOUTH).stdout
    )
    output = lite("run", "sample", "--scorer", "pam:north", "--languages", f"{SOUTH},Dutch").stdout
    assert "trained on Dutch," in output
    query = "SELECT DISTINCT scope FROM evaluations WHERE seen_in_training = 1 AND run_id = "
    assert lite.sql(f"{query}1") == []
    assert sorted(lite.sql(f"{query}2")) == [
        *[(f"Dutch / {other}",) for other in ("French", "Italian", "Spanish")],
        ("all",),
    ]


def test_symbols_that_the_model_never_saw_are_reported(lite, table):
    lite("train", "sample", "--name", "p")
    output = lite("run", table("A m ʃaŋa", "B m sana"), "--scorer", "pam:p").stdout
    assert "never seen ŋ, ʃ" in output
    assert lite.value("SELECT score FROM pair_scores") > 0.7


def test_a_pair_hmm_is_trained_stored_and_saved_like_a_family(lite, tmp_path):
    lite("train", "sample", "--name", "h", "--kind", "hmm", "--save", tmp_path / "h.json.gz")
    assert load_model(tmp_path / "h.json.gz").content_hash() == lite.value(
        "SELECT content_hash FROM models"
    )
    lite("run", "sample", "--scorer", "hmm:h", "--measure", "viterbi")
    assert lite.value("SELECT value FROM evaluations WHERE metric = 'bcubed_f'") > 0.85
    assert "of the kind 'hmm'" in lite.fails("run", "sample", "--scorer", "pam:h")


@pytest.mark.parametrize("kind", ["llw", "dbn", "cordi"])
def test_a_rival_is_trained_run_explained_and_swept(lite, kind):
    lite("train", "sample", "--name", "m", "--kind", kind, "--languages", NORTH)
    assert "version 2" in lite("train", "sample", "--name", "m", "--kind", kind).stdout
    assert f"of the kind {kind}" in lite("show", "m").stdout
    lite("run", "sample", "--scorer", f"{kind}:m@1")
    assert lite.value("SELECT value FROM evaluations WHERE metric = 'bcubed_f'") > 0.8
    explained = lite("show", "1", "--meaning", "night", "--pair", "English", "German").stdout
    assert ("consonants" if kind == "cordi" else "longer") in explained
    lite("sweep", "sample", "--scorers", f"{kind}:m@1")
    query = "SELECT value FROM evaluations WHERE metric = 'precision_11pt' AND scope = 'all'"
    of_run, of_sweep = lite.sql(query)
    assert of_run == of_sweep


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--name", "a@b"), "name"),
        (("--name", "x", "--preset", "day6"), "--languages"),
        (("--name", "x", "--preset", "day7"), "day6"),
        (("--name", "x", "--kind", "lcsr"), "--kind"),
        (("--name", "x", "--languages", "Finnish"), "nothing to train on"),
    ],
)
def test_a_mistake_in_training_is_named(lite, arguments, cause):
    assert cause in lite.fails("train", "sample", *arguments)
    assert lite.value("SELECT count(*) FROM models") == 0

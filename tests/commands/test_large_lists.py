"""What a run does differently for many words, shown on few with the bounds lowered."""

import pytest

from benchmarks.detection import write_rows
from benchmarks.evolved import evolved_family
from lexidb.scorers.adaptive import Adaptive, explaining


@pytest.fixture
def two_families(tmp_path):
    """Every third language has a classifier on its words."""
    rows = [
        row._replace(segments=(*row.segments, *("+", "k", "a") * (row.language[-1] in "036")))
        for seed in (0, 1)
        for row in evolved_family(seed, 8, 60)
    ]
    return write_rows(tmp_path / "two.tsv", rows, labelled=True)


@pytest.mark.parametrize("options", [(), ("--keep-every", 3)])
def test_a_score_is_explained_from_what_the_run_stored(lexidb, two_families, monkeypatch, options):
    def explained(run):
        pairs = [("F0-0", "F0-3"), ("F0-1", "F0-6"), ("F1-2", "F1-5"), ("F1-6", "F1-3")]
        return [
            lexidb("show", run, "--meaning", f"m{number}", "--pair", *pair).stdout
            for number, pair in enumerate([*pairs, ("F0-1", "F1-1")])
        ]

    lexidb("run", two_families, *options)
    assert "2 groups" in lexidb.value("SELECT message FROM run_notes WHERE kind = 'groups'")
    learned_again = explained(1)
    for module in ("jobs.detecting.running", "scorers.adaptive.findings"):
        monkeypatch.setattr(f"lexidb.{module}.QUICK_TO_LEARN", 0)
    lexidb("run", two_families, *options)
    assert lexidb.sql("SELECT DISTINCT run_id FROM learning") == [(2,)]
    monkeypatch.delattr(Adaptive, "bind")
    monkeypatch.delattr(explaining, "verdict_on")
    assert explained(2) == learned_again


def test_the_limit_on_a_meaning_is_for_each_family(lite, two_families, monkeypatch):
    monkeypatch.setattr("lexidb.jobs.detecting.limits.MAX_WORDS_A_MEANING", 10)
    assert "has 16 words" in lite.fails("run", two_families, "--scorer", "lcsr")
    assert "has 11 morphemes" in lite.fails("run", two_families)
    monkeypatch.setattr("lexidb.jobs.detecting.limits.MAX_WORDS_A_MEANING", 11)
    assert "Found" in lite("run", two_families).stdout


def test_words_are_predicted_and_counted_only_within_a_family(lite, two_families, monkeypatch):
    lite("import", two_families)
    sets = lite.value("SELECT count(*) FROM gold_set")
    monkeypatch.setattr("lexidb.jobs.comparing.predicting.MOST_PREDICTIONS", 8 * sets)
    lite("predict", "two")
    query = (
        "SELECT DISTINCT substr(p.language, 1, 2), substr(w.language, 1, 2) FROM run_prediction p"
        " JOIN lexicon w ON w.word_id = p.word_id"
    )
    assert sorted(lite.sql(query)) == [("F0", "F0"), ("F1", "F1")]


def test_a_set_in_two_families_gives_a_language_one_prediction(lite, data):
    lite("run", data / "train/northperu.tsv", "--keep-every", 4)
    lite("predict", 1)
    assert lite.value("SELECT status FROM runs WHERE run_id = 2") == "finished"

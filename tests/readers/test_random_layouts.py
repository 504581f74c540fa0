"""Real lists in random layouts. benchmarks/layouts.py does the same for many more seeds."""

from collections import defaultdict

import pytest

from benchmarks.layouts import outcome
from benchmarks.random_sheets import UsualSheet
from lexidb.system.resources import SEEDS

SHEETS = 80


def test_nearly_all_are_read_rightly_and_none_is_misread(data, tmp_path):
    lists = sorted(data.glob("train/*.tsv"))
    stories = defaultdict(list)
    for seed in range(SHEETS):
        result, story = outcome(lists, seed, tmp_path)
        stories[result].append(story)
    assert not stories["misread"]
    assert len(stories["right"]) >= 0.95 * SHEETS, stories["refused"]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(20040, id="labels headed by their meaning and `set`"),
        pytest.param(20154, id="first words that look like ISO codes"),
        pytest.param(20269, id="header again at the foot"),
        pytest.param(20705, id="a lone label above the next block"),
        pytest.param(20912, id="meanings in two languages"),
        pytest.param(21182, id="sources before the languages"),
        pytest.param(21844, id="ISO codes under an unknown header"),
        pytest.param(22493, id="glosses above three words with tones"),
        pytest.param(23521, id="class strings for two languages"),
        pytest.param(25069, id="fields, and first words that look like headers"),
        pytest.param(25277, id="a first language with one word"),
        pytest.param(25809, id="labels of two digits"),
        pytest.param(28696, id="class strings beside meanings in an unknown language"),
        pytest.param(30049, id="a long table with two glosses"),
        pytest.param(40220, id="a cover sheet that might pass for a language's list"),
        pytest.param(40355, id="a language that might pass for the meanings"),
    ],
)
def test_a_hard_sheet_is_read_rightly(data, tmp_path, seed):
    result, story = outcome(sorted(data.glob("train/*.tsv")), seed, tmp_path)
    assert result == "right", story


def test_a_clean_sheet_with_a_usual_header_is_never_misread_and_seldom_refused(data, tmp_path):
    lists = [SEEDS / "sample.tsv", *(data / f"train/{x}.tsv" for x in ("northperu", "hmongmien"))]
    results = [outcome(lists, seed, tmp_path, UsualSheet)[0] for seed in range(100)]
    assert "misread" not in results
    assert results.count("refused") <= 1


def test_words_of_one_letter_are_no_labels(data, tmp_path):
    assert outcome(sorted(data.glob("train/*.tsv")), 50376, tmp_path, UsualSheet)[0] == "right"


def test_a_spelt_column_that_may_be_a_gloss_or_a_language_is_asked_about(data, tmp_path):
    result, story = outcome(sorted(data.glob("train/*.tsv")), 31942, tmp_path, UsualSheet)
    assert result == "refused" and "whether 'Merina_Malagasy' holds words" in story

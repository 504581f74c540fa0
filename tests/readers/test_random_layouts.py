"""Real lists in random layouts. benchmarks/layouts.py does the same for many more seeds."""

from collections import defaultdict

from benchmarks.layouts import outcome
from benchmarks.random_sheets import UsualSheet
from lexidb.resources import SEEDS

SHEETS = 80


def test_nearly_all_are_read_rightly_and_none_is_misread(data, tmp_path):
    lists = sorted(data.glob("train/*.tsv"))
    stories = defaultdict(list)
    for seed in range(SHEETS):
        result, story = outcome(lists, seed, tmp_path)
        stories[result].append(story)
    assert not stories["misread"]
    assert len(stories["right"]) >= 0.95 * SHEETS, stories["refused"]


def test_a_clean_sheet_with_a_usual_header_is_never_misread_and_seldom_refused(data, tmp_path):
    lists = [SEEDS / "sample.tsv", *(data / f"train/{x}.tsv" for x in ("northperu", "hmongmien"))]
    results = [outcome(lists, seed, tmp_path, UsualSheet)[0] for seed in range(100)]
    assert "misread" not in results
    assert results.count("refused") <= 1

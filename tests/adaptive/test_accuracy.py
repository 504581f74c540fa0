"""Small versions of `benchmarks/mixtures.py`, and a floor under the shipped model's accuracy."""

import pytest

from benchmarks.detection import bcubed_f, gold_of, lexicon_in, rows_of
from benchmarks.mixtures import by_concepticon, run, some_languages, with_synonyms


def f_of(rows, found=None):
    return bcubed_f(gold_of(rows), found or run(rows))


def test_pooled_families_fare_as_they_do_alone(data):
    names = ("ainu", "arawakan", "bai.tsv", "japanese.tsv", "mixezoquean.tsv", "ob-ugrian.tsv")
    families = by_concepticon({name: lexicon_in(data / "train" / name) for name in names}).values()
    pooled = run(row for rows in families for row in rows)
    lost = [f_of(rows) - f_of(rows, pooled) for rows in families]
    assert sum(lost) / len(lost) <= 0.005 and max(lost) <= 0.02


def test_languages_fare_inside_a_large_family_as_they_do_alone(data):
    whole = some_languages(rows_of("abvd", lexicon_in(data / "scale/abvd.tsv")), 160, 0)
    found, parts = run(whole), [some_languages(whole, 40, seed) for seed in range(3)]
    assert sum(f_of(rows) - f_of(rows, found) for rows in parts) / 3 <= 0.005


@pytest.mark.parametrize("name", ["japanese", "mixezoquean"])
def test_four_unrelated_synonyms_a_word_cost_little(data, name):
    rows = rows_of(name, lexicon_in(data / f"train/{name}.tsv"))
    assert f_of(rows) - f_of(rows, run(with_synonyms(rows, 4))) <= 0.04


@pytest.mark.parametrize(
    ("name", "floor"), [("bahnaric", 0.91), ("huon", 0.905), ("tujia", 0.925), ("uralic", 0.937)]
)
def test_the_shipped_model_keeps_its_accuracy(data, name, floor):
    assert f_of(rows_of(name, lexicon_in(data / f"test/{name}.tsv"))) >= floor

"""Bergsma and Kondrak's two problems, on Dyen's lists with LCSR."""

import numpy as np
import pytest

from benchmarks.detection import lexicon_in, part
from lexidb.partition.exact import partition_exact
from lexidb.partition.induction import induce
from lexidb.scorers import build_scorer
from lexidb.scorers.protocol import ScorerOptions

ROMANCE = {"Italian", "Spanish", "Portuguese ST", "French", "Rumanian List"}


def scored(data, languages=None):
    source = lexicon_in(data / "dyen" / "iedata-with-intro.txt")
    words = part("dyen", source, lambda name: not languages or name in languages).segmented
    return words, build_scorer("lcsr", ScorerOptions()).bind(words, None, map)


def test_every_meaning_is_proven(data):
    words, scorer = scored(data)
    results = [partition_exact(scorer.within(meaning), 0.5) for meaning in words.by_meaning]
    assert [result.status for result in results] == ["optimal"] * 200
    assert sum(result.objective for result in results) == pytest.approx(14885, abs=1)


@pytest.mark.parametrize(
    ("threshold", "objective"), [(0.7, 74.55), (0.6, 139.57), (0.5, 242.33), (0.4, 389.76)]
)
def test_romance_induction_is_proven(data, threshold, objective):
    words, scorer = scored(data, ROMANCE)
    result = induce(scorer.between, words.language, threshold)
    assert result.status == "optimal"
    assert result.objective == pytest.approx(objective, abs=0.005)
    assert np.bincount(result.labels * 5 + words.language).max() == 1

"""Which concepts the world's languages join in one word, or shift between.

The model is fitted to CLICS⁴ (Tjuka, Forkel, Rzymski and List 2025) and DatSemShift (Zalizniak and
others 2024) by benchmarks/concept_fitting.py.
"""

import gzip
import json
from collections.abc import Iterable
from functools import cache

import numpy as np

from lexidb.numeric.network import probability, product
from lexidb.system.resources import SEEDS

PATH = SEEDS / "concepts.json.gz"
STEPS_A_UNIT = 16
_MOST_NEIGHBOURS, _LEAST_NEARNESS = 12, 0.1


def near_concepts(concepts: Iterable[str]) -> dict[str, list[tuple[str, float]]]:
    """For each of some Concepticon IDs, the nearest of the others, with a nearness up to 1."""
    vectors, bias = _model()
    known = sorted(vectors.keys() & set(concepts))
    if not known:
        return {}
    own = np.array([vectors[key] for key in known])
    nearness = probability(product(own, np.ascontiguousarray(own.T)) + bias)
    np.fill_diagonal(nearness, 0)
    nearest = np.argsort(-nearness, axis=1, kind="stable")[:, :_MOST_NEIGHBOURS]
    return {
        key: [(known[at], float(row[at])) for at in places if row[at] >= _LEAST_NEARNESS]
        for key, row, places in zip(known, nearness, nearest.tolist(), strict=True)
    }


@cache
def _model() -> tuple[dict[str, np.ndarray], float]:
    stored = json.loads(gzip.decompress(PATH.read_bytes()))
    vectors = {key: np.array(x, np.float32) / STEPS_A_UNIT for key, x in stored["vectors"].items()}
    return vectors, stored["bias"]

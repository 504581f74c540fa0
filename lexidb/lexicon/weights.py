"""The shipped weights of the small logistic models, by the names of their features."""

import tomllib
from collections.abc import Iterable
from functools import cache

import numpy as np

from lexidb.system.resources import SEEDS

PATH = SEEDS / "weights.toml"
BIAS = "bias"


@cache
def weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(PATH.read_text(encoding="utf-8"))


def weighed(model: str, features: Iterable[tuple[str, np.ndarray]]) -> np.ndarray:
    """A model's logits. The features are arrays of one shape."""
    own = weights()[model]
    terms = (
        np.float32(own[name]) * values.astype(np.float32, copy=False) for name, values in features
    )
    return sum(terms, np.full((), own[BIAS], np.float32))


def logit(chances: np.ndarray | float) -> np.ndarray:
    own = np.clip(chances, 1e-12, 1 - 1e-12)
    return np.asarray(np.log(own / (1 - own)))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30), dtype=np.float64))

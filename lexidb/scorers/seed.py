"""The linguistic seed matrix, for any alphabet."""

import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import product
from string import ascii_lowercase
from typing import Any

import numpy as np

from lexidb.lexicon.arrays import Scores
from lexidb.sounds.classes import UNKNOWN, is_tone, plain, sound_class
from lexidb.system.resources import SEEDS

_ROWS = (*ascii_lowercase, "tone", UNKNOWN)


def seed_scores(symbols: Sequence[str]) -> Scores:
    """Scores for each two symbols. The last row and column are for the gap."""
    seed = _seed()
    latin = np.full((len(_ROWS), len(_ROWS)), float(seed["impossible"]))
    np.fill_diagonal(latin, seed["possible"])
    for groups in seed["changes"].values():
        for group in groups:
            for a, b in product(map(_ROWS.index, group), repeat=2):
                latin[a, b] = seed["possible"]
    letters = [_ROWS.index(latin_letter(symbol)) for symbol in symbols]
    scores = latin[np.ix_(letters, letters)]
    bare = np.unique([plain(symbol) for symbol in symbols], return_inverse=True)[1]
    scores[bare[:, None] == bare] = (seed["same"] + seed["possible"]) / 2  # é and e
    np.fill_diagonal(scores, seed["same"])
    return np.pad(scores, (0, 1), constant_values=seed["gap"])


def latin_letter(symbol: str) -> str:
    """The letter that usually spells a sound; or "tone", or UNKNOWN."""
    if is_tone(symbol):
        return "tone"
    sound = sound_class(symbol)
    spelled = [letter for letter, sounds in _seed()["spelled"].items() if sound in sounds]
    for letter in (plain(symbol), *spelled, sound):
        if len(letter) == 1 and letter in ascii_lowercase:
            return letter
    return UNKNOWN


@cache
def _seed() -> dict[str, Any]:
    return tomllib.loads((SEEDS / "seed_matrix.toml").read_text(encoding="utf-8"))

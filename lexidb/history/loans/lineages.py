"""The families that a file gives its languages."""

import tomllib
from collections.abc import Sequence

import numpy as np

from lexidb.evaluate.distances import Distances, distances_by_sets
from lexidb.evaluate.ranking import Flags
from lexidb.lexicon.arrays import Indices, Scores, Words, sums
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import WordList
from lexidb.partition.connected import connected
from lexidb.resources import SEEDS

HEADERS = ("family", "languagefamily", "langfamily", "toplevelfamily", "glottologfamily", "stock")
_NO_FAMILY = ("isolate", "isolated", "languageisolate", "unclassified", "unknown", "none", "na")
LEAST_SHARED = 0.15
"""A language with no family takes that of the likest, if they share so much."""
MOST_SHARED = 0.4
"""Two families whose languages share more on average are branches of one."""
LEAST_BASIC, MORE_BASIC = 0.12, 1.2
"""So are two that share so much basic vocabulary, and so many times as much as of the rest.
Inheritance favours basic meanings, and borrowing the others."""
_FEWEST_MEANINGS = 25
_USUAL_REST = 0.17
"""In place of the share of the other meanings, if a list has too few."""


def family_names(records: WordList, languages: Sequence[str]) -> list[str]:
    """What the file says of each language, or else of its first word that has a cell for it."""
    said: dict[str, str] = {}
    for language, cells in (
        *((own.name, own.extra) for own in records.languages),
        *((word.language, word.extra) for word in records.words),
    ):
        if cells and not said.get(language):
            own = (cell.strip() for header, cell in cells.items() if header_key(header) in HEADERS)
            said[language] = next(filter(None, own), "")
    return [said.get(language, "") for language in languages]


def given_families(
    names: Sequence[str], words: Words, sets: Indices, basic: Flags
) -> Indices | None:
    """Each language's family. None if no name is one. `basic` flags meanings."""
    branches = tomllib.loads((SEEDS / "branches.toml").read_text(encoding="utf-8"))
    top = {header_key(x): header_key(own) for own in branches for x in branches[own].split(",")}
    keys = np.array([top.get(key, key) for key in map(header_key, names)])
    named = (keys != "") & ~np.isin(keys, _NO_FAMILY)
    if not named.any():
        return None
    parts = basic[words.meaning], ~basic[words.meaning]
    core, rest = (distances_by_sets(words.only(own), sets[own]) for own in parts)
    share = (core.cognate + rest.cognate) / np.maximum(core.meanings + rest.meanings, 10)
    family = np.unique(keys, return_inverse=True)[1]
    likest = (share * named).argmax(axis=1)
    joins = (share * named).max(axis=1) >= LEAST_SHARED
    alone = len(keys) + connected(
        (share >= LEAST_SHARED) & np.outer(~named & ~joins, ~named & ~joins)
    )
    family = np.unique(
        np.select([named, joins], [family, family[likest]], alone), return_inverse=True
    )[1]
    in_core, in_rest = _shared(core, family, 0), _shared(rest, family, _USUAL_REST)
    inherited = in_core >= np.maximum(LEAST_BASIC, MORE_BASIC * in_rest)
    return connected((_means(share, family) > MOST_SHARED) | inherited)[family]


def _shared(counts: Distances, family: Indices, otherwise: float) -> Scores:
    """By each two families, if they have enough meanings in common."""
    meanings, cognate = _means(counts.meanings, family), _means(counts.cognate, family)
    return np.where(meanings >= _FEWEST_MEANINGS, cognate / np.maximum(meanings, 1), otherwise)


def _means(square: np.ndarray, family: Indices) -> Scores:
    """Over the pairs of languages of each two families."""
    size = np.bincount(family)
    totals = sums((family[:, None] * len(size) + family).ravel(), square.ravel())
    return totals.reshape(len(size), -1) / np.outer(size, size)

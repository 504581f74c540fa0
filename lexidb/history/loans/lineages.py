"""The families that a file gives its languages."""

import tomllib
from collections.abc import Sequence

import numpy as np

from lexidb.evaluate.distances import Distances
from lexidb.lexicon.arrays import Indices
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


def given_families(names: Sequence[str], shared: Distances) -> Indices | None:
    """Each language's family. None if no name is one."""
    branches = tomllib.loads((SEEDS / "branches.toml").read_text(encoding="utf-8"))
    top = {header_key(x): header_key(own) for own in branches for x in branches[own].split(",")}
    keys = np.array([top.get(key, key) for key in map(header_key, names)])
    named = (keys != "") & ~np.isin(keys, _NO_FAMILY)
    if not named.any():
        return None
    share = shared.cognate / np.maximum(shared.meanings, 10)
    family = np.unique(keys, return_inverse=True)[1]
    likest = (share * named).argmax(axis=1)
    joins = (share * named).max(axis=1) >= LEAST_SHARED
    alone = len(keys) + connected(
        (share >= LEAST_SHARED) & np.outer(~named & ~joins, ~named & ~joins)
    )
    family = np.unique(
        np.select([named, joins], [family, family[likest]], alone), return_inverse=True
    )[1]
    size = np.bincount(family)
    sums = np.bincount((family[:, None] * len(size) + family).ravel(), share.ravel())
    return connected(sums.reshape(len(size), -1) / np.outer(size, size) > MOST_SHARED)[family]

"""The families that a file gives its languages."""

import tomllib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import NOWHERE, Indices
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key
from lexidb.system.resources import SEEDS

HEADERS = ("family", "languagefamily", "langfamily", "toplevelfamily", "glottologfamily", "stock")
_NO_FAMILY = ("isolate", "isolated", "languageisolate", "unclassified", "unknown", "none", "na", "")


class GivenFamilies(NamedTuple):
    """A well-known branch stands for its family."""

    family: Indices
    """Each language's, or NOWHERE. They are numbered in the order of their languages."""
    names: list[str]
    """Each family's: what the file calls it or, if that is several branches, what they are of."""
    is_known: np.ndarray
    """For each family, whether it is known to be no branch of another."""

    @classmethod
    def of(cls, said: Sequence[str]) -> "GivenFamilies":
        """From what the file says of each language."""
        seed = tomllib.loads((SEEDS / "branches.toml").read_text(encoding="utf-8"))
        top = {header_key(x): own for own in seed for x in (own, *seed[own].split(",")) if x}
        keys = [top.get(key, key) for key in map(header_key, said)]
        spellings: dict[str, dict[str, str]] = {}
        for key, name in zip(keys, said, strict=True):
            if key not in _NO_FAMILY:
                spellings.setdefault(key, {}).setdefault(header_key(name), name)
        number = {key: i for i, key in enumerate(spellings)}
        return cls(
            np.array([number.get(key, NOWHERE) for key in keys], np.int64),
            [key if len(own) > 1 else min(own.values()) for key, own in spellings.items()],
            np.array([key in seed for key in spellings], np.bool_),
        )


def family_names(lexicon: Lexicon, languages: Sequence[str]) -> list[str]:
    """What the file says of each language, or else of its first word that has a cell for it."""
    said: dict[str, str] = {}
    for names, rows in (
        (lexicon.languages.name, lexicon.languages.extra),
        (lexicon.language_names, lexicon.words.extra),
    ):
        headers = {header for header in set().union(*rows) if header_key(header) in HEADERS}
        for name, row in zip(names, rows, strict=True) if headers else ():
            if not said.get(name):
                cells = (cell.strip() for header, cell in row.items() if header in headers)
                said[name] = next(filter(None, cells), "")
    return [said.get(language, "") for language in languages]

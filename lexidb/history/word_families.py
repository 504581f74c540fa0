"""Morphemes that a language uses in several meanings, as *water* in *tear*."""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import NOWHERE, Indices, ranks
from lexidb.sounds.morphemes import Morphemes


class WordFamilies(NamedTuple):
    """For each morpheme, or NOWHERE."""

    family: Indices
    """The first morpheme that has its form, if that is in two meanings and in some compound."""
    head: Indices
    """A word that is this morpheme alone: the one whose meaning comes first in the alphabet."""


def word_families(morphemes: Morphemes) -> WordFamilies:
    parts, form, bound = morphemes.parts, morphemes.form, morphemes.count[morphemes.word] > 1
    meanings = np.bincount(
        np.unique(form * len(parts.meanings) + parts.meaning) // len(parts.meanings)
    )
    recurs = ((meanings > 1) & (np.bincount(form, bound) > 0))[form]
    order = np.lexsort((ranks(parts.meanings)[parts.meaning], bound, form))
    first, best = np.unique(form, return_index=True)[1], order[np.diff(form[order], prepend=-1) > 0]
    head = np.where(bound[best], NOWHERE, morphemes.word[best])
    return WordFamilies(*(np.where(recurs, own[form], NOWHERE) for own in (first, head)))

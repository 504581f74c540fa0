"""Proto-forms from the patterns alone, and from the names that the user has given to some."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexidb.history.ancestors import shapes
from lexidb.history.ancestors.columns import Columns
from lexidb.history.ancestors.phonemes import proto_sounds
from lexidb.history.predictions.forms import Option, Prediction, forms_of_sets
from lexidb.history.sites import NOTHING, AlignedCells
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, sums

_SURE, _DOUBT = 0.88, 0.45
"""The chance of a sound is at most the first. It falls by the second, times the share of the
daughters that have another."""
_STEEPNESS = 0.6


class Guesses(NamedTuple):
    """For each of the cells' columns."""

    symbols: Indices
    """The likeliest outcome, and two more. NOTHING is no sound."""
    chances: Scores
    """All 0 in a set that is not reconstructed."""


def guesses(
    cells: AlignedCells,
    pattern: Indices,
    named: Indices,
    votes: Scores,
    shown: Indices | None = None,
) -> Guesses:
    """Family by family, for the sets that two languages have inherited.

    `pattern` has each column's, and `named` the symbol that the user has given it, or NOWHERE.
    `shown` has the sound that her forms have in its pattern, or NOTHING.
    """
    found = Guesses(np.zeros((cells.width, 3), np.int64), np.zeros((cells.width, 3)))
    is_shared = sums(cells.sets, cells.counts) > 1
    kinds = np.select(
        [cells.of_kind(["vowel"]), cells.of_kind(["tone"])],
        [shapes.VOWEL, shapes.TONE],
        shapes.CONSONANT,
    )
    for sets in cells.sets_of_kin:
        if not len(sets := sets[is_shared[sets]]):
            continue
        some, _, places = cells.of_sets(sets)
        at = places[(columns := Columns.of(some, votes)).number]
        sound = named[at] if shown is None else np.where(named[at] == NOWHERE, shown[at], named[at])
        own = proto_sounds(columns, cells.symbols, pattern[at], sound.clip(0))
        own.odds[named[at] != NOWHERE] = np.where(named[at] == NOTHING, -30, 30)[
            named[at] != NOWHERE
        ]
        best, second = own.symbols[:, 0], own.symbols[:, -1]
        kept = shapes.kept_columns(columns.sets, kinds[best], own.odds)
        sure = _SURE / (
            1 + np.exp(-_STEEPNESS * np.maximum(np.where(kept, own.odds, -own.odds), 0.5))
        )
        right = own.chances[:, 0] ** 0.5 * (
            1
            - _DOUBT
            * columns.share((columns.symbol != best[columns.column]) & (columns.symbol != NOTHING))
        )
        right = np.where(named[at] != NOWHERE, 1, right)
        other = np.minimum(0.5 * (1 - right), 0.9 * right) * (second != best)
        none = np.zeros_like(best)
        found.symbols[at] = np.where(kept, [best, second, none], [none, best, second]).T
        doubt = np.minimum(_SURE - sure, 0.9 * sure * right)
        found.chances[at] = np.where(
            kept, [sure * right, sure * other, doubt], [sure / _SURE, doubt * right, none]
        ).T
    return found


def proposed_forms(cells: AlignedCells, found: Guesses) -> Iterator[Prediction]:
    columns = np.flatnonzero(found.chances[:, 0] > 0)
    rows = zip(found.symbols[columns].tolist(), found.chances[columns].tolist(), strict=True)
    options: list[list[Option]] = [
        [
            ((symbol,) * (symbol != NOTHING), chance)
            for symbol, chance in zip(*own, strict=True)
            if chance
        ]
        for own in rows
    ]
    is_vowel = cells.of_kind(["vowel"])
    has_vowel = sums(cells.set_of_column, is_vowel[found.symbols[:, 0]]) > 0
    vowels = set(np.flatnonzero(is_vowel).tolist())
    for own in forms_of_sets(cells.set_of_column[columns], columns, options):
        sayable = [form for form in own.forms if not vowels.isdisjoint(form.symbols)]
        yield own._replace(forms=sayable) if sayable and has_vowel[own.cognate_set] else own

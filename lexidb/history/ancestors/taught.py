"""Proto-forms where the user has given some. The fewer those are, the more the patterns count."""

from dataclasses import replace

import numpy as np

from lexidb.history.ancestors.checking import checked_forms
from lexidb.history.ancestors.columns import votes
from lexidb.history.ancestors.cues import Outcomes, corrected
from lexidb.history.ancestors.unaided import Guesses, guesses, proposed_forms
from lexidb.history.predictions.forms import Prediction, in_whole_list
from lexidb.history.predictions.reflexes import RatedOutcomes
from lexidb.history.predictions.target import Target
from lexidb.history.sites import NOTHING, AlignedCells, commonest
from lexidb.lexicon.arrays import NOWHERE, Indices

_UNSEEN = 0.7
"""In a column whose sounds her forms have had n times, the patterns count as this, against n."""
_FEWEST = 12
"""Fewer forms than this name their patterns, and teach nothing else."""


def taught_forms(
    cells: AlignedCells, language: int, pattern: Indices, named: Indices
) -> list[Prediction] | None:
    """For the sets that lack the language, and those in which its form deviates. `pattern` and
    `named` are as for `guesses`. Gives None if none of its forms has a cognate.
    """
    if not len(sets := cells.sets_of_kin[cells.kin[language]]):
        return None
    some, rows, columns = cells.of_sets(sets)
    if not (target := Target(some, language, cells.speaks)).outcome.clip(0).any():
        return None
    rated, pattern, named = RatedOutcomes.of(target), pattern[columns], named[columns]
    deviating = rated.predictions(language, lacking=False)
    guessed, daughters = _by_patterns(target, language, pattern, named)
    if len(given := set(target.sets[target.outcome != NOWHERE].tolist())) < _FEWEST:
        forms = (x for x in proposed_forms(daughters, guessed) if x.cognate_set not in given)
        return in_whole_list([*forms, *deviating], sets, rows, columns)
    unaided = _as_outcomes(target, guessed, named)
    share = (_UNSEEN / (_UNSEEN + rated.witnesses.mean(rated.witnesses.seen))).astype(np.float32)
    earlier = Outcomes(
        np.hstack([rated.witnesses.candidates, unaided.numbers]),
        np.hstack([(1 - share) * rated.chances, share * unaided.chances]),
    )
    found, is_named = corrected(target, earlier), named[target.columns] != NOWHERE
    _obey(target, found, np.flatnonzero(is_named), unaided.numbers[is_named, 0])
    return in_whole_list([*checked_forms(target, found), *deviating], sets, rows, columns)


def _by_patterns(
    target: Target, language: int, pattern: Indices, named: Indices
) -> tuple[Guesses, AlignedCells]:
    """The patterns that her forms have count as named by them. Also gives the daughters' cells."""
    cells, at = target.cells, target.columns
    single = np.array([own[0] if len(own) == 1 else NOTHING for own in target.outcomes])[
        target.outcome
    ]
    taught = np.flatnonzero(
        (target.outcome != NOWHERE) & (pattern[at] != NOWHERE) & (single != NOTHING)
    )
    usual = commonest(pattern[at][taught], single[taught], pattern.max() + 2)[pattern]
    daughters = replace(cells, counts=cells.counts & (cells.language != language))
    return guesses(daughters, pattern, named, votes(daughters), usual), daughters


def _as_outcomes(target: Target, found: Guesses, named: Indices) -> Outcomes:
    """The target gets those that are new to it."""
    cells, at = target.cells, target.columns
    symbols, chances = found.symbols[at], found.chances[at]
    is_lone = chances[:, 0] == 0
    symbols[is_lone, 0], chances[is_lone, 0] = target.usual[is_lone], 1
    symbols[named[at] != NOWHERE, 0] = named[at][named[at] != NOWHERE]
    made = [(own,) * (own != NOTHING) for own in range(len(cells.symbols))]
    target.outcomes += sorted(
        {made[own] for own in np.unique(symbols).tolist()} - set(target.outcomes)
    )
    number = {own: place for place, own in enumerate(target.outcomes)}
    numbers = np.array([number.get(own, 0) for own in made])[symbols]
    return Outcomes(numbers, (chances / chances.sum(axis=1)[:, None]).astype(np.float32))


def _obey(target: Target, found: Outcomes, columns: Indices, outcomes: Indices) -> None:
    """In a named pattern's column, only outcomes with its sound remain."""
    for column, wanted in zip(columns.tolist(), outcomes.tolist(), strict=True):
        sound, numbers = target.outcomes[wanted], found.numbers[column]
        fits = [
            x == wanted or bool(sound and sound[0] in target.outcomes[x]) for x in numbers.tolist()
        ]
        if not any(fits):
            numbers[0], fits[0] = wanted, True
        found.chances[column] = np.where(fits, found.chances[column] + 1e-6, 0)
        found.chances[column] /= found.chances[column].sum()

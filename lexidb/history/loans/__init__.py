"""Which words are borrowed, and from where."""

from collections.abc import Callable

import numpy as np

from lexidb.history.kinship import p_values
from lexidb.history.loans.across import across_families
from lexidb.history.loans.claims import Loans, Reason
from lexidb.history.loans.donors import from_donors
from lexidb.history.loans.phonotactics import Expectation
from lexidb.history.loans.relatives import between_relatives, oddness
from lexidb.history.skeletons import Skeletons
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores
from lexidb.lexicon.weights import sigmoid, weighed

WORTH_A_REASON = 0.1
MOST_LOANS = 0.5
"""A language that seems to have more of its words from a donor is taken for its relative,"""
STILL_RELATED = 1e-4
"""and so is one whose other words are like the donor's with this p-value."""


def find_loans(
    tokens: Tokens,
    sets: Indices,
    scores: Callable[[Indices], Scores],
    found: Indices,
    given: Indices | None,
    donors: Indices | None,
) -> Loans:
    """All is by the words' first positions. `scores` are the chances that words are of one origin.

    `found` has each word's family by the scorer, `given` by the file, and `donors` are words.
    """
    position, language = tokens.position, tokens.words.language
    sets, found = sets[position], found[position]
    family = found if given is None else given[position]
    if donors is None:
        native = Expectation.of(tokens, np.ones(len(tokens)))
        loans = _by_sounds(tokens, native).or_else(
            between_relatives(tokens, native, sets, family, None)
        )
        if family.any():
            across = across_families(
                tokens, native, sets, family, found, lambda x: scores(position[x])
            )
            loans = loans.or_else(across)
    else:
        named = np.unique(language[np.isin(position, donors)])
        loans = from_donors(tokens, named)
        related = _related(tokens, loans, named, None if given is None else family)
        if related.any():
            loans.probability[related] = 0
            native = Expectation.of(tokens, np.ones(len(tokens)))
            kindred = between_relatives(tokens, native, sets, family, named)
            kindred.probability[~related] = 0
            loans = loans.or_else(kindred)
    return _as_they_were(tokens, loans)


def _by_sounds(tokens: Tokens, native: Expectation) -> Loans:
    """With no source in the list, a word has about the chance that any has."""
    logits = weighed("loans by sounds", [("oddness", oddness(tokens, native))])
    return Loans.none(len(tokens))._replace(probability=sigmoid(logits))


def _related(tokens: Tokens, loans: Loans, donors: Indices, family: Indices | None) -> np.ndarray:
    """For each word, whether its likeliest donor is a relative, whose likeness proves nothing."""
    words = tokens.words
    if family is not None:
        own = family[np.unique(words.language, return_index=True)[1]]
        related = own[:, None] == own
    else:
        rest = words.only(loans.probability < WORTH_A_REASON)
        related = p_values(Skeletons.of(rest)) < STILL_RELATED
        share = np.bincount(words.language, loans.taken) / np.bincount(words.language)
        related[share > MOST_LOANS] = True
    return related[words.language, loans.donor] & ~np.isin(words.language, donors)


def _as_they_were(tokens: Tokens, loans: Loans) -> Loans:
    """By the words' first positions. A donor is then given as any word of that language."""
    position, rank = tokens.position, np.argsort(tokens.position)
    faint = loans.probability < WORTH_A_REASON
    a_word = position[np.unique(tokens.words.language, return_index=True)[1]]
    return Loans(
        np.round(loans.probability, 4)[rank],
        np.where(faint | (loans.source == NOWHERE), NOWHERE, position[loans.source])[rank],
        np.where(faint | (loans.donor == NOWHERE), NOWHERE, a_word[loans.donor])[rank],
        np.where(faint, Reason.NONE, loans.reason)[rank],
    )

"""Which words are borrowed, and from where."""

from collections.abc import Callable

import numpy as np

from lexidb.history.kinship.pairs import PairTests
from lexidb.history.loans.across import Lineage, across_families
from lexidb.history.loans.claims import WORTH_A_REASON, Loans, Reason
from lexidb.history.loans.donors import from_donors
from lexidb.history.loans.phonotactics import Expectation
from lexidb.history.loans.relatives import between_relatives, oddness
from lexidb.history.skeletons import Skeletons
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores
from lexidb.lexicon.weights import sigmoid, weighed

MOST_LOANS = 0.5
"""A language that seems to have more of its words from a donor is taken for its relative,"""
STILL_RELATED = 1e-4
"""and so is one whose other words are like the donor's with this p-value."""


def find_loans(
    tokens: Tokens,
    sets: Indices,
    scores: Callable[[Indices], Scores],
    compared: Indices,
    lineage: Lineage,
) -> Loans:
    """All is by the words' first positions. `scores` are the chances that words are of one origin,
    and `compared` has the group in which the scorer compared each word.
    """
    position, native = tokens.position, Expectation.of(tokens, np.ones(len(tokens)))
    sets, family, compared = sets[position], lineage.family[position], compared[position]
    # Families that the file does not part may yet be related, so a loan needs as much evidence.
    near = between_relatives(
        tokens, native, sets, family if lineage.unrelated.any() else compared, None
    )
    near.reason[family[near.source] != family] = Reason.NO_KNOWN_RELATIVE
    loans = _by_sounds(tokens, native).or_else(near)
    if lineage.unrelated.any() or (np.ptp(family) and np.ptp(compared)):
        lineage = lineage._replace(family=family)
        across = across_families(
            tokens, native, sets, lineage, compared, lambda x: scores(position[x])
        )
        loans = loans.or_else(across)
    return _as_they_were(tokens, loans)


def loans_from(
    tokens: Tokens, sets: Indices, compared: Indices, lineage: Lineage | None, donors: np.ndarray
) -> Loans:
    """The same, from the languages of the flagged words alone. The lineage may be unknown yet."""
    position, language = tokens.position, tokens.words.language
    named = np.unique(language[donors[position]])
    loans = from_donors(tokens, named)
    if lineage is None:
        related = _still_related(tokens, loans)
    else:
        family = lineage.family[position[np.unique(language, return_index=True)[1]]]
        related = ~lineage.unrelated[np.ix_(family, family)]
    # The likeness of a donor that is a relative proves nothing.
    related = related[language, loans.donor] & ~donors[position]
    if related.any():
        loans.probability[related] = 0
        native = Expectation.of(tokens, np.ones(len(tokens)))
        kindred = between_relatives(tokens, native, sets[position], compared[position], named)
        kindred.probability[~related] = 0
        loans = loans.or_else(kindred)
    return _as_they_were(tokens, loans)


def _by_sounds(tokens: Tokens, native: Expectation) -> Loans:
    """With no source in the list, a word has about the chance that any has."""
    logits = weighed("loans by sounds", [("oddness", oddness(tokens, native))])
    return Loans.none(len(tokens))._replace(probability=sigmoid(logits))


def _still_related(tokens: Tokens, loans: Loans) -> np.ndarray:
    """For each two languages, whether they seem related beyond what may be the first's loans."""
    words = tokens.words
    rest = Skeletons.of(words.only(loans.probability < WORTH_A_REASON))
    a, b = PairTests.of(rest, STILL_RELATED, lookalikes=0).below(STILL_RELATED)
    related = np.zeros((len(words.languages),) * 2, np.bool_)
    related[a, b] = related[b, a] = True
    share = np.bincount(words.language, loans.taken) / np.bincount(words.language)
    related[share > MOST_LOANS] = True
    return related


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

"""Loans that are like those which the user has marked."""

from collections.abc import Callable

import numpy as np

from lexidb.history.loans.claims import WORTH_A_REASON, Loans, Reason
from lexidb.history.loans.lookalikes import Lookalikes
from lexidb.history.loans.traits import Traits
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, compacted
from lexidb.lexicon.columns import Flags
from lexidb.lexicon.weights import logit, sigmoid
from lexidb.numeric.logistic import Cells, fit_logistic
from lexidb.sounds.morphemes import Morphemes

FEWEST_MARKS = 5
"""Fewer marked loans teach nothing."""
LEAST_CHANCE, BOLDNESS = 0.12, 0.8
"""Most words are native, so few loans ever reach even odds. To take a word raises the expected F if
its chance is above half of that F. Words are taken from this share of that chance, or the least."""
BACKGROUND, FOR_EACH_MARK = 50, 20
"""The unmarked words together count as so many that are as lexidb thought, and as so many more for
each marked loan that no word marked as native balances. So to mark only loans is enough."""
_MOST_UNMARKED, _SURE = 3000, 4.0


def like_the_marked(
    tokens: Tokens,
    morphemes: Morphemes,
    sets: Indices,
    groups: tuple[Indices, Indices],
    scores: Callable[[Indices], Scores],
    unaided: Loans,
    marks: tuple[Flags, Flags],
) -> Loans:
    """All is by the words' first positions. `groups` has each word's family, and the group in
    which the scorer compared it. `marks` flags the known loans, and the known native words.
    """
    position, rank = tokens.position, np.argsort(tokens.position)
    (family, compared), (marked, native) = (np.array(own)[:, position] for own in (groups, marks))
    traits = Traits(
        tokens,
        morphemes.at(position),
        compacted(sets[position]),
        family,
        Lookalikes.of(tokens, compared, lambda own: scores(position[own])),
        np.clip(logit(unaided.probability[position]), -_SURE, _SURE),
    )
    chance = np.round(learned_chances(traits, marked, native)[rank], 4)
    is_faint = chance < WORTH_A_REASON
    reason = np.where(unaided.reason == Reason.NONE, Reason.LIKE_THE_MARKED, unaided.reason)
    source, donor = np.where(is_faint, NOWHERE, (unaided.source, unaided.donor))
    return Loans(chance, source, donor, np.where(is_faint, Reason.NONE, reason))


def learned_chances(traits: Traits, marked: Flags, native: Flags) -> Scores:
    """That each word is a loan, by a logistic model that starts from the unaided odds.

    The odds are then raised, so that the words that are worth taking have one half or more.
    """
    told, rest = marked | native, np.flatnonzero(~(marked | native))
    sample = np.random.default_rng(0).permutation(rest)[:_MOST_UNMARKED]
    background = BACKGROUND + FOR_EACH_MARK * max(int(marked.sum() - native.sum()), 0)
    weight = told.astype(np.float64)
    weight[sample] = min(background, len(rest)) / max(len(sample), 1)
    kept, logits = weight > 0, traits.unaided.copy()
    truth = np.where(told, marked, sigmoid(logits))
    cells = Cells.side_by_side(own.rows(kept) for own in traits)
    weights, first = fit_logistic(cells, truth[kept], logits[kept], weight[kept]), 0
    for own in traits:
        logits += own.times(weights[first : (first := first + own.width)], len(logits))
    return sigmoid(logits - logit(_worth_taking(sigmoid(logits[rest]))))


def _worth_taking(chances: Scores) -> float:
    found = np.cumsum(np.sort(chances)[::-1])
    expected_f = 2 * found / (np.arange(1, len(found) + 1) + chances.sum())
    return max(BOLDNESS * float(expected_f.max(initial=0)) / 2, LEAST_CHANCE)

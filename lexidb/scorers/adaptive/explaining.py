"""Why two words got their probability."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexidb.align.traceback import NONE, PairColumns
from lexidb.lexicon.arrays import Floats, Indices, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.numeric.network import probability
from lexidb.scorers.adaptive.features.correspondences import AT_PLACE
from lexidb.scorers.adaptive.features.encoding import Encoded, encode
from lexidb.scorers.adaptive.features.family import Family, ScoredPairs
from lexidb.scorers.adaptive.features.likeness import WordLikeness, align
from lexidb.scorers.adaptive.features.pairs import Pairs
from lexidb.scorers.adaptive.method import Verdict, verdict_on
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.scorers.adaptive.standard import is_taught
from lexidb.scorers.protocol import Column, Explanation

_ALONE = "By their sounds alone, the words are cognate with probability {:.2f}."
_LEARNED = "With this list's correspondences and the meaning's other words, that becomes {:.2f}."
_AGAIN = "With the correspondences counted again from those probabilities, it is {:.2f}."
_BY_PARTS = "They are likest in an affix or classifier. By their other morphemes it is {:.2f}."
_TAUGHT = "With what your judgements have taught, it is {:.2f}."


class Grounds(NamedTuple):
    """What explains a family's scores, beside its final logits and its words."""

    rounds: np.ndarray
    """The logits of each round but the last, and of that too if judgements have corrected them.
    Those of the first are not kept, since they are quick to compute again."""
    lowered: Indices
    before: np.ndarray
    """The pairs that their morphemes spoke against, and their logits in the last round."""
    correspondences: Floats
    """The counts that the last round was shown."""

    @classmethod
    def of(cls, verdict: Verdict, final: np.ndarray, known: Judgements | None) -> "Grounds":
        count, last = len(verdict.comparisons[0].rounds), verdict.logits()
        taught = is_taught(known)
        rounds = [verdict.logits(number) for number in range(1, count - 1 + taught)]
        lowered = np.flatnonzero((last != final) & (not taught))
        table = np.array(rounds).reshape(-1, len(last))
        return cls(table, lowered, last[lowered], verdict.evidence.correspondences)


def explain_in_family(
    parameters: Parameters,
    relatives: Words,
    known: Judgements | None,
    grounds: Grounds | None,
    final: np.ndarray,
    both: Indices,
    score: float,
) -> Explanation:
    """Two words of one meaning, by their positions among the family's."""
    if grounds is None:
        grounds = Grounds.of(verdict_on(parameters, relatives, known, map), final, known)
    words = encode(relatives)
    family = Family(parameters.likeness(words), np.arange(len(words.languages)))
    pair, every = words.rank[both], Pairs(np.array(words.meaning_bounds))
    meaning, last = words.meaning[pair[0]], final.copy()
    last[grounds.lowered] = grounds.before
    pairs = Pairs(every.bounds[meaning : meaning + 2])
    comparison = family.with_alignments(ScoredPairs.of(words, pairs, known))
    parts = family.features(comparison, None)
    comparison = comparison.followed_by([parameters.networks[0].logits(*x.parts) for x in parts])
    rounds = grounds.rounds if is_taught(known) else (*grounds.rounds, last)
    kept = (own[slice(*every.start[meaning : meaning + 2])] for own in rounds)
    comparison = replace(comparison, rounds=(*comparison.rounds, *kept))
    (first, second), aligned = np.sort(pair)[:, None], family.aligned(comparison)
    at = np.argmax((aligned.a == first) & (aligned.b == second))
    chances = [probability(comparison.logits(n))[at] for n in range(len(comparison.rounds))]
    profiles = family.profiles(comparison.before_last_round(), aligned, grounds.correspondences)[1]
    columns = align(words, family.likeness.scores, first, second)
    unused = np.zeros((len(columns.upper), 2), np.float32)
    scores = profiles.log_odds(words, family.inventory, columns, unused)[:, AT_PLACE]
    steps = list(map(str.format, [_ALONE, _LEARNED, *[_AGAIN] * len(chances)], chances))
    if is_taught(known):
        steps.append(_TAUGHT.format(score))
    elif score < chances[-1] - 0.005:
        steps.append(_BY_PARTS.format(score))
    legend = "A column's score is the log-odds that its sounds correspond in these two languages."
    return Explanation(_columns(words, pair, columns, scores), [legend, *steps])


def explain_alone(
    likeness: WordLikeness, a: int, b: int, chance: float, across_families: float | None = None
) -> Explanation:
    """Two words that nothing was learned for: of two meanings, or of two families."""
    words = likeness.words
    pair = words.rank[[a, b]]
    columns = align(words, likeness.scores, *np.sort(pair)[:, None])
    scores = likeness.scores[words.symbol[columns.upper], words.symbol[columns.lower]]
    steps = ["A column's score is the log-odds that its sounds correspond in any family."]
    steps.append(_ALONE.format(chance))
    if across_families is not None:
        steps.append(f"Their languages show no sign of kinship, so it is {across_families:.2f}.")
    return Explanation(_columns(words, pair, columns, scores), steps)


def _columns(words: Encoded, pair: Indices, columns: PairColumns, scores: Floats) -> list[Column]:
    sides = [columns.upper, columns.lower]
    top, bottom = (
        [None if token == NONE else int(token - words.start[word]) for token in side]
        for word, side in zip(pair, sides if pair[0] <= pair[1] else sides[::-1], strict=True)
    )
    return list(map(Column, top, bottom, scores.tolist()))

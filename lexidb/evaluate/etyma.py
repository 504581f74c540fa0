"""How far etyma agree with judgements whose sets span meanings."""

import numpy as np

from lexidb.evaluate.scoreboard import Metric, bcubed_metrics, counted_metrics
from lexidb.lexicon.arrays import NOWHERE, Indices, compacted, pair_count
from lexidb.lexicon.columns import Flags
from lexidb.lexicon.judgements import Judgements


def first_sets(gold: Judgements) -> Indices:
    """For each word, a number for the first of its certain sets. A word that is judged and has
    none gets one of its own, and an unjudged word NOWHERE.
    """
    members = gold.deciding[np.flatnonzero(~gold.deciding.doubtful)[::-1]]
    found = gold.all_sets.id.max(initial=0) + 1 + np.arange(len(gold.judged))
    found[members.word] = members.set
    return np.where(gold.judged, found, NOWHERE)


def spanning(sets: Indices, meaning: Indices) -> Flags:
    """For each word, whether its set has several meanings."""
    own = compacted(sets)
    return (_sizes(own, meaning) < np.bincount(own)[own]) & (sets != NOWHERE)


def etymon_metrics(
    gold: Judgements, meaning: Indices, etyma: Indices, given: Flags
) -> list[Metric]:
    """Over the judged words that the run was not given. Nothing, if no judgement spans meanings."""
    theirs = first_sets(gold)
    counted = (theirs != NOWHERE) & ~given
    if not (counted.any() and spanning(theirs, meaning).any()):
        return []
    ours, theirs, meaning = compacted(etyma[counted]), compacted(theirs[counted]), meaning[counted]
    both = compacted(ours * (theirs.max() + 1) + theirs)
    right = np.bincount(both)[both]
    shares = [(right / np.bincount(own)[own]).sum() for own in (ours, theirs)]
    across = [
        int(pair_count(np.bincount(own)).sum() - (_sizes(own, meaning) - 1).sum() // 2)
        for own in (both, ours, theirs)
    ]
    return [
        *bcubed_metrics("etymon_bcubed", np.array([*shares, len(right)])),
        *counted_metrics("pair_across", across),
    ]


def _sizes(sets: Indices, meaning: Indices) -> Indices:
    """For each word, how many have both its set and its meaning."""
    own = compacted(sets * (meaning.max() + 1) + meaning)
    return np.bincount(own)[own]

"""The judgements that a run is given with --keep-gold."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Judgements
from lexidb.partition.constraints import contradictory_chains


def kept_judgements(selection: Selection, every: int | None) -> Judgements | None:
    """The judgements of the first meaning and of every `every`-th after it; None for no gold."""
    if every is None:
        return None
    corpus, gold = selection.corpus, selection.stored.records.gold
    kept = np.array(corpus.positions)[in_kept_meanings(selection, every)]
    return Judgements(gold.only(kept.tolist()), corpus.positions)


def in_kept_meanings(selection: Selection, every: int) -> np.ndarray:
    return selection.corpus.words.meaning % every == 0


def contradictions(selection: Selection, known: Judgements | None) -> Iterator[tuple[str, str]]:
    """The kind and text of a note, for each group of judgements that no partition can keep."""
    if known is None:
        return
    members = (
        m for own in selection.stored.records.gold.sets if own.makes_pairs for m in own.members
    )
    parts = Counter(word for word, *_ in {(m.word, m.morpheme, m.segment_slice) for m in members})
    for words in selection.corpus.words.by_meaning:
        levels = known.levels(words)
        is_compound = np.array([parts[selection.corpus.positions[word]] > 1 for word in words])
        if is_compound.any() and (chain := next(contradictory_chains(levels), None)):
            yield (
                "compounds",
                f"For {selection.word(int(words[chain[0]])).meaning!r}, a compound shares its "
                "parts with words of several sets. It fits only one set of whole words.",
            )
        simple = words[~is_compound]
        for chain in contradictory_chains(levels[np.ix_(~is_compound, ~is_compound)]):
            names = [selection.title(int(simple[row])) for row in chain]
            meaning = selection.word(int(simple[chain[0]])).meaning
            yield (
                "contradiction",
                f"Judgements of {meaning!r} contradict each other: {names[0]} is "
                f"cognate with {', which is cognate with '.join(names[1:])}, but the first and the "
                "last are judged apart. The sets keep as many of the judgements as they can.",
            )

"""The judgements that a run is given with --keep-gold."""

from collections.abc import Iterator

import numpy as np

from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.editing.contradictions import contradictions_in
from lexidb.lexicon.columns import Flags
from lexidb.lexicon.judgements import Judgements
from lexidb.partition.constraints import contradictory_chains


def kept_judgements(selection: Selection, every: int | None) -> Judgements | None:
    """The judgements of the first meaning and of every `every`-th after it; None for no gold."""
    if every is None:
        return None
    return selection.lexicon.judged_only(in_kept_meanings(selection, every)).judgements


def uncounted(selection: Selection, given: Flags, every: int | None) -> Flags:
    """The words that a run is not evaluated on: those `given` in sets, and those in its answers."""
    if every is None:
        return given
    return given | (selection.lexicon.judgements.answered & in_kept_meanings(selection, every))


def in_kept_meanings(selection: Selection, every: int) -> np.ndarray:
    return selection.words.meaning % every == 0


def contradictions(selection: Selection, known: Judgements | None) -> Iterator[tuple[str, str]]:
    """The kind and text of a note, for each group of judgements that no partition can keep."""
    if known is None:
        return
    lexicon = selection.lexicon
    kept = lexicon.judged_only(known.concerned) if len(known.answers) else None
    for found in contradictions_in(kept) if kept else ():
        yield "contradiction", found.message
    members = lexicon.judgements.deciding
    places = set(zip(members.word.tolist(), *members.columns()[3:], strict=True))
    parts = np.bincount([word for word, *_ in places], minlength=len(lexicon))
    for words in selection.words.by_meaning:
        levels = known.levels(words)
        is_compound = parts[words] > 1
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

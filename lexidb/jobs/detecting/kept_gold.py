"""The judgements that a run is given with --keep-gold."""

from collections.abc import Iterator

from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Judgements
from lexidb.partition.constraints import contradictory_chains


def kept_judgements(selection: Selection, every: int | None) -> Judgements | None:
    """The judgements of the first meaning and of every `every`-th after it; None for no gold."""
    if every is None:
        return None
    corpus, gold = selection.corpus, selection.stored.records.gold
    meanings = zip(corpus.positions, corpus.words.meaning.tolist(), strict=True)
    kept = (position for position, meaning in meanings if meaning % every == 0)
    return Judgements(gold.only(kept), corpus.positions)


def contradictions(selection: Selection, known: Judgements | None) -> Iterator[str]:
    """A sentence for each group of judgements that no partition can keep."""
    if known is None:
        return
    for words in selection.corpus.words.by_meaning:
        for chain in contradictory_chains(known.levels(words)):
            records = [selection.word(int(words[row])) for row in chain]
            names = [f"{word.language} {word.form} (ID {word.source_id})" for word in records]
            yield (
                f"Judgements of {records[0].meaning!r} contradict each other: {names[0]} is "
                f"cognate with {', which is cognate with '.join(names[1:])}, but the first and the "
                "last are judged apart. The sets keep as many of the judgements as they can."
            )

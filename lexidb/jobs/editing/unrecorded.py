"""Files that were merged before format 0005, which kept no record of what they held.

What such a file held is worked out from the revisions that it made, so that it can go on.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from lexidb.db.engine import Connection
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision, revision_of
from lexidb.lexicon.corrections import memberships
from lexidb.lexicon.lines import Arrival, MergedFile
from lexidb.lexicon.sets import paired
from lexidb.lexicon.state import State, Word

L = TypeVar("L", bound=Hashable)


class Step(NamedTuple):
    number: int
    old: State
    new: State

    def changed(self) -> Iterable[tuple[int, Word | None, Word | None]]:
        rows = (
            (k, self.old.words.get(k), self.new.words.get(k))
            for k in self.old.words | self.new.words
        )
        return (row for row in rows if row[1] != row[2])

    def labels(self, shown: Mapping[int, L]) -> dict[int, L | str]:
        """For each word whose sets changed, the label that most of its new set was shown with."""
        words = self.new.words
        sets = {k: (x.meaning, frozenset(m.set for m in memberships(x))) for k, x in words.items()}
        votes = Counter((sets[k], (sets[k][0], label)) for k, label in shown.items() if k in words)
        found, labels = paired(votes), dict[int, L | str]()
        for key, old, new in self.changed():
            if new and (old.sets if old else frozenset()) != new.sets:
                name = "".join(f"merged-{own.label}" for own in sorted(sets[key][1])[:1])
                labels[key] = found[sets[key]][1] if name and sets[key] in found else name
        return labels


def steps(connection: Connection, head: Revision, numbers: list[int]) -> Iterable[Step]:
    for number in numbers:
        old, new = (revision_of(connection, head.dataset_id, n) for n in (number - 1, number))
        yield Step(number, load_state(connection, old), load_state(connection, new))


def as_merged(
    arrival: Arrival, numbers: list[int], file: Any, placed: dict[int, int], touched: set[int]
) -> list[MergedFile]:
    held = {"file": file, "placed": list(placed.items()), "touched": sorted(touched)}
    return (
        [MergedFile(-1, -1, 0, arrival.name, arrival.place, "", numbers[-1], held)]
        if numbers
        else []
    )

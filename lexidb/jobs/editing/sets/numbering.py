"""A program such as LingPy may give every set of a file another number, which corrects nothing."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from lexidb.jobs.editing.sets.labels import Label, Places
from lexidb.lexicon.lines import FEW
from lexidb.lexicon.sets import paired

_RENUMBERED = 0.8
"""The share of a file's labels that must have lost all their words at once."""


class Numbering(NamedTuple):
    """For each of a file's present labels, the label that its set had at first."""

    labels: Mapping[Label, Label] = {}
    times: tuple[int, ...] = (0, 0)
    """How often the sets of words, and those of morphemes, have been numbered anew."""

    def applied(self, places: Places) -> Places:
        if not any(self.times):
            return places
        return {
            k: frozenset((self._first(x), part) for x, part in own) for k, own in places.items()
        }

    def following(self, before: Places, after: Places) -> "Numbering":
        """That of a later state. A new number goes to the set that had most of its words."""
        changed = sum(own != before.get(key, own) for key, own in after.items())
        if changed <= FEW:
            return self
        votes = Counter(
            (new, old)
            for key in sorted(before.keys() & after.keys())
            for old, part in sorted(before[key])
            for new, own in sorted(after[key])
            if (own.morpheme, new.is_loan, new.meaning) == (part.morpheme, old.is_loan, old.meaning)
        )
        labels, times = dict(self.labels), list(self.times)
        for kind in (False, True):
            shown = {old for _, old in votes if old.of_morphemes == kind}
            gone = sum((old, old) not in votes for old in shown)
            if gone > FEW and gone >= _RENUMBERED * len(shown):
                pairs = ((new, old) for new, old in paired(votes).items() if old in shown)
                labels = {new: old for new, old in labels.items() if new.of_morphemes != kind}
                labels |= {new: self._first(old) for new, old in pairs}
                times[kind] += 1
        return Numbering(labels, tuple(times))

    def as_data(self) -> list[Any]:
        return [list(self.labels.items()), self.times]

    @staticmethod
    def from_data(data: list[Any]) -> "Numbering":
        return Numbering({Label(*new): Label(*old) for new, old in data[0]}, tuple(data[1]))

    def _first(self, label: Label) -> Label:
        times = self.times[label.of_morphemes]
        return self.labels.get(label) or (label._replace(twin=f"since {times}") if times else label)

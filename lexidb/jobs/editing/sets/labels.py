"""The cognate labels that a file shows, as it started, as it was last merged, and as it is now."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from lexidb.lexicon.corrections import Part
from lexidb.lexicon.state import State
from lexidb.lexicon.tables import GLOBAL
from lexidb.readers.labels import Claim


class Label(NamedTuple):
    """Words that a file gives the same one are together there."""

    meaning: int
    """Within which it holds, or GLOBAL."""
    text: str
    of_morphemes: bool = False
    is_loan: bool = False
    twin: str = ""
    """Tells apart labels that read alike."""


Place = tuple[Label, Part]
Places = Mapping[int, frozenset[Place]]
"""By word."""


@dataclass
class Labels:
    original: Places
    before: Places
    after: Places
    run: int = 0
    """The run whose sets the labels stand for. Otherwise they stand for the dataset's."""
    morphemes_of_run: bool = False
    restart: bool = False
    """Whether new labels restart for each meaning, in a dataset that has none yet."""
    are_names: bool = False
    """In the user's own sheet, a set that gets another label is renamed."""
    shows_stored: bool = False
    """A label that is new to the file may name a set that the dataset has."""

    def __post_init__(self) -> None:
        self.returned = (self.after.keys() & self.original.keys()) - self.before.keys()
        """The words whose rows had been deleted, and are back."""
        if self.returned:
            self.before = {**self.before, **{key: self.original[key] for key in self.returned}}

    def edited(self) -> set[int]:
        """The words whose labels have changed since the file was last merged."""
        before = self.before
        changed = {key for key, own in self.after.items() if own != before.get(key, frozenset())}
        return changed | self.returned

    def shows_run(self, of_morphemes: bool) -> bool:
        return self.morphemes_of_run if of_morphemes else bool(self.run)


@dataclass
class Past:
    """What the labels stood for, and what has become of the words' judgements."""

    original: State
    """As the file started."""
    last: State
    """As the file's line of work left each judgement."""
    touched: set[int] = field(default_factory=set)
    """The words that the line has corrected,"""
    placed: set[int] = field(default_factory=set)
    """and those whose judgements it has changed, also by filling them in."""
    refused: set[int] = field(default_factory=set)
    """Those whose corrections were left out, when the dataset was preferred."""
    touched_by_others: set[int] = field(default_factory=set)
    """Those that other files of the same run have corrected since, even to what they had,"""
    filled_by_others: set[int] = field(default_factory=set)
    """and those that they only filled in."""


class Scope(NamedTuple):
    """Whether labels hold within one meaning only."""

    words: bool
    morphemes: bool

    @staticmethod
    def of(lexicon: State) -> "Scope":
        kinds = {bool(m.morpheme) for x in lexicon.words.values() for m in x.sets if m.set.meaning}
        return Scope(False in kinds, True in kinds)

    def places(self, word: int, meaning: int, claims: Iterable[Claim]) -> frozenset[Place]:
        """After a tab, a claim's label may have what tells it from others that read alike."""
        found = []
        for label, doubtful, morpheme, segment_slice, is_loan in claims:
            text, _, twin = label.partition("\t")
            scope = meaning if self[bool(morpheme)] else GLOBAL
            part = Part(word, morpheme or 0, doubtful, segment_slice or "")
            found.append((Label(scope, text, bool(morpheme), is_loan, twin), part))
        return frozenset(found)


def by_label(places: Places) -> dict[Label, list[Part]]:
    found = defaultdict(list)
    for own in places.values():
        for label, part in own:
            found[label].append(part)
    return {label: sorted(parts) for label, parts in found.items()}

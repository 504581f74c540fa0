"""The natural classes of an alphabet, each under its simplest name, and what naming one costs."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

import numpy as np

from lexidb.history.laws.applying import SoundCodes
from lexidb.history.laws.notation import EDGE, SoundClass, Term
from lexidb.sounds.distinctive import BACKNESS, HEIGHTS, MANNERS, PLACES, Feature, features_of
from lexidb.sounds.stress import stress_of

KIND, SEGMENT, FEATURE, OR_EDGE = 0.6, 1.0, 0.4, 0.4
"""A class costs as much as its kind, and then as each feature."""
_WIDER = ("obstruent", "sonorant", "liquid", "coronal", "dorsal", "sibilant")
_MARKED = ("long", "aspirated", "palatalized", "labialized", "glottalized", "prenasalized")
_OF_KIND = {
    "C": ((*MANNERS, *PLACES, *_WIDER, *_MARKED), ("voice", "nasal", "continuant", "aspirated")),
    "V": (
        (*HEIGHTS, *BACKNESS, "diphthong", "glottalized", "breathy"),
        (
            "round",
            "long",
            "nasal",
            "stress",
            "high",
            "low",
            "front",
            "back",
            "lax",
            "secondary",
            "retracted",
        ),
    ),
}
"""The features that name a class by being there, and those that also do by being absent."""
_ONLY_OF_KIND = {"C": {*MANNERS, *PLACES, "obstruent", "liquid"} - {"nasal"}, "V": set[str]()}


class NaturalClasses(NamedTuple):
    elements: list[Term]
    members: np.ndarray
    """For each class and symbol. Symbol 0 is the edge of the word."""
    costs: np.ndarray

    @classmethod
    def of(cls, alphabet: SoundCodes, present: np.ndarray) -> "NaturalClasses":
        """Two classes are the same if they agree on the symbols that are `present`."""
        found, present = dict[bytes, tuple[Term, np.ndarray, float]](), present.copy()
        present[0] = True
        for element, members, cost in sorted(_classes(alphabet, present), key=lambda x: x[2]):
            if (members & present).any():
                found.setdefault((members & present).tobytes(), (element, members, cost))
        elements, rows, costs = zip(*found.values(), strict=True)
        return cls(list(elements), np.array(rows), np.array(costs, np.float32))


def _classes(alphabet: SoundCodes, present: np.ndarray) -> Iterator[tuple[Term, np.ndarray, float]]:
    def of(own: SoundClass) -> np.ndarray:
        return alphabet.members(Term((own,)))

    edge, at_edge = SoundClass(kind=EDGE), np.arange(len(alphabet)) == 0
    yield Term((edge,)), at_edge, KIND
    yield Term((tone := SoundClass(features=(Feature("tone", True),)),)), of(tone), KIND
    for segment in alphabet.symbols[1:]:
        yield (
            Term.of(segment),
            of(SoundClass(segment)),
            SEGMENT + FEATURE * len(stress_of(segment)),
        )
        if "vowel" in features_of(segment) and not stress_of(segment):
            own = SoundClass(segment, features=(Feature("stress", False),))
            yield Term((own,)), of(own), SEGMENT + FEATURE
    for name, has in (("voice", True), ("sonorant", True), ("nasal", True)):
        yield (
            Term((own := SoundClass(features=(Feature(name, has),)),)),
            of(own),
            KIND + 2 * FEATURE,
        )
    for kind, (positive, both) in _OF_KIND.items():
        every = of(SoundClass(kind=kind))
        features = [Feature(x, True) for x in dict.fromkeys((*positive, *both))]
        features += [Feature(name, False) for name in both]
        having = {own: of(SoundClass(kind=kind, features=(own,))) for own in features}
        features = [
            x for x in features if 0 < (having[x] & present).sum() < (every & present).sum()
        ]
        bits = {
            own: int.from_bytes(np.packbits(having[own] & present).tobytes()) for own in features
        }
        seen = {0}
        for size in range(4):
            for chosen in combinations(features, size):
                if (key := reduce(and_, map(bits.__getitem__, chosen), -1)) in seen:
                    continue
                seen.add(key)
                members = reduce(and_, map(having.__getitem__, chosen), every)
                is_implied = any(has and name in _ONLY_OF_KIND[kind] for name, has in chosen)
                own, cost = SoundClass("", kind * (not is_implied), chosen), KIND + size * FEATURE
                yield Term((own,)), members, cost + 0.01 * size
                if size < 2:
                    yield Term((own, edge)), members | at_edge, cost + OR_EDGE

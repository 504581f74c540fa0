"""Families with a known tree, and with what misleads a tree: uneven rates, loans, parallel
changes of meaning, synonyms and gaps."""

import random
from dataclasses import dataclass, field
from itertools import count

from benchmarks.detection import Row
from benchmarks.evolved import CONSONANTS, SHIFTS, VOWELS, Word, coined_sounds, shifted

_STEPS = 60


@dataclass
class Lineage:
    lexicon: list[list[Word]]
    """Each meaning's words."""
    pace: float
    place: complex
    daughters: list["Lineage"] = field(default_factory=list)
    name: str = ""

    def newick(self) -> str:
        return f"({','.join(x.newick() for x in self.daughters)})" if self.daughters else self.name


class Family:
    """Its size, age and other conditions are drawn from the seed."""

    def __init__(self, seed: int) -> None:
        self._chance = chance = random.Random(seed)
        self._roots = count(1)
        self._sounds = chance.sample(CONSONANTS, 15), chance.sample(VOWELS, 5)
        meanings, self._size = chance.choice((100, 150, 200)), chance.randint(25, 50)
        self._stability = [chance.gammavariate(2, 1 / 2) for _ in range(meanings)]
        self._replacing, self._shifting = chance.uniform(0.5, 1.5), chance.uniform(4, 14)
        self._borrowing, self._drifting = chance.uniform(0.03, 0.25), chance.uniform(0.1, 0.4)
        # After each meaning's words come those of near meanings, which any lineage may take up.
        self._near = meanings
        lexicon = [[self._coined()] for _ in range(3 * meanings)]
        self.root = Lineage(lexicon, 1.0, 0j)
        self._living = [self.root]
        early = chance.uniform(1, 2)
        for step in range(_STEPS):
            while len(self._living) < 2 + (self._size - 2) * min(1, 1.1 * step / _STEPS) ** early:
                self._split()
            for lineage in self._living:
                self._age(lineage)
        for number, lineage in enumerate(self._living):
            lineage.name = f"L{number}"

    def rows(self) -> list[Row]:
        found = []
        for lineage in self._living:
            lacking = self._chance.betavariate(1, 8)
            for meaning, words in enumerate(lineage.lexicon[: self._near]):
                for sounds, root in words * (self._chance.random() > lacking):
                    key = str(len(found) + 1)
                    found.append(Row(key, lineage.name, f"m{meaning}", sounds, str(root)))
        return found

    def _coined(self) -> Word:
        return coined_sounds(self._chance, *self._sounds), next(self._roots)

    def _split(self) -> None:
        parent = self._living.pop(self._chance.randrange(len(self._living)))
        for _ in range(2):
            pace = parent.pace**0.7 * self._chance.lognormvariate(0, 0.35)
            place = parent.place + complex(self._chance.gauss(0, 1), self._chance.gauss(0, 1))
            parent.daughters.append(Lineage([list(x) for x in parent.lexicon], pace, place))
        self._living += parent.daughters

    def _age(self, lineage: Lineage) -> None:
        chance, lexicon, time = self._chance, lineage.lexicon, lineage.pace / _STEPS
        others = (x for x in self._living if x is not lineage)
        neighbour = min(others, key=lambda x: abs(x.place - lineage.place))
        for meaning, rate in enumerate(self._stability):
            words = lexicon[meaning]
            if chance.random() < self._replacing * rate * time:
                way = chance.random()
                if way < self._borrowing:
                    words.append(neighbour.lexicon[meaning][0])
                elif way < self._borrowing + self._drifting:
                    words.append(lexicon[meaning + self._near * chance.randint(1, 2)][0])
                else:
                    words.append(self._coined())
            if words[1:] and chance.random() < 0.2:
                del words[0]
            if chance.random() < time:
                words[0] = self._reshaped(words[0][0]), words[0][1]
        if chance.random() < self._shifting * time * chance.expovariate(1):
            old, new = chance.choice(SHIFTS.split()).split(">")
            where = chance.choice((slice(None), slice(1), slice(1, None)))
            for words in lexicon:
                words[:] = [(shifted(x, old, new, where), root) for x, root in words]

    def _reshaped(self, sounds: tuple[str, ...]) -> tuple[str, ...]:
        """By an affix, by wear, or by a change that no other word undergoes."""
        way, place = self._chance.randrange(4), self._chance.randrange(len(sounds))
        if way == 0 and len(sounds) < 8:
            affix = self._coined()[0][:2]
            return self._chance.choice((affix + sounds, sounds + affix))
        if way == 1:
            return sounds[: max(len(sounds) - 1, 2)]
        like = self._sounds[sounds[place] in VOWELS]
        return (*sounds[:place], self._chance.choice(like), *sounds[place + 1 :])

"""What a correction of cognate sets does: it moves, merges, splits or confirms.

Exports, the report's decisions and `lexidb edit` all come down to these four. Each changes only the
words that it is given, and a set that keeps its words keeps its label.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from lexidb.lexicon.sets import NewSets
from lexidb.lexicon.state import Membership, SetLink, SetName, State, Word


class Part(NamedTuple):
    """A word or one of its morphemes, and how it is to be in a set."""

    word: int
    morpheme: int = 0
    doubtful: bool = False
    segment_slice: str = ""
    is_confirmed: bool = False
    """The user has said that it is right where it stands."""


Group = tuple[SetName | None, list[Part]]
"""Parts that share a set. A word that is judged to have no cognate may be in none."""


def memberships(word: Word, morpheme: int = 0) -> frozenset[Membership]:
    """Those of one morpheme or, for the whole word, all that make it cognate with others."""
    if morpheme:
        return frozenset(m for m in word.sets if m.morpheme == morpheme)
    return frozenset(m for m in word.sets if m.set.makes_pairs)


def is_judged(word: Word, morpheme: int = 0) -> bool:
    return bool(memberships(word, morpheme)) if morpheme else word.judged


class Corrections:
    """Changes the sets of a lexicon, in place."""

    def __init__(self, lexicon: State, new_sets: NewSets, morphemes_decide: bool = False) -> None:
        """`morphemes_decide`: whether words that share a new set of morphemes are cognate."""
        self.words, self._lexicon, self._new_sets = lexicon.words, lexicon, new_sets
        self._morphemes_decide = morphemes_decide
        self.members: dict[SetName, set[int]] = defaultdict(set, lexicon.members())
        self._given_up: dict[tuple[int, int], frozenset[Membership]] = {}

    def is_judged(self, part: Part) -> bool:
        return is_judged(self.words[part.word], part.morpheme)

    def sets_of(self, part: Part) -> set[SetName]:
        """Its doubtful sets count only if it is doubtful itself, or has no others."""
        own = memberships(self.words[part.word], part.morpheme)
        return {m.set for m in own if part.doubtful or not m.doubtful} or {m.set for m in own}

    def groups(self, parts: Iterable[Part], label: str = "") -> list[Group]:
        """The judged parts by set, the most first. Of two that fit alike, `label` names one."""
        judged = {part: self.sets_of(part) for part in parts if self.is_judged(part)}
        sizes = Counter(name for names in judged.values() for name in names)
        found: dict[SetName, list[Part]] = defaultdict(list)

        def fit(name: SetName) -> tuple[object, ...]:
            return -sizes[name], name.label != label, len(self.members[name]), name

        for part, names in judged.items():
            if names:
                found[min(names, key=fit)].append(part)
        by_size = sorted(found.items(), key=lambda group: (-len(group[1]), group[0]))
        return [*by_size, *((None, [part]) for part, names in judged.items() if not names)]

    def set_for(self, part: Part) -> SetName:
        """A set for a word that is in none, so that others can join it."""
        self._join(part, name := self.new_set(part))
        return name

    def leave(self, part: Part, only: Collection[Membership] | None = None) -> None:
        """Take it out of its sets, or `only` some. A later correction takes it out of no more."""
        word = self.words[part.word]
        gone = memberships(word, part.morpheme) if only is None else frozenset(only)
        # A whole word that is moved keeps the sets of its morphemes, which decide nothing now.
        beside = {
            m._replace(set=m.set._replace(makes_pairs=False))
            for m in gone
            if m.morpheme and not part.morpheme and only is None
        }
        self._given_up[part[:2]] = self._given_up.get(part[:2], frozenset()) | gone
        self._store(part, (word.sets - gone) | beside)

    def move(self, parts: Iterable[Part], name: SetName) -> None:
        """Put words into a set, and out of those that they were in."""
        for part in parts:
            if part[:2] not in self._given_up:
                own = memberships(self.words[part.word], part.morpheme)
                self.leave(part, own if {m.set for m in own} == {name} else None)
            self._join(part, name)

    def merge(self, parts: Sequence[Part], name: SetName) -> None:
        """Make the words one set. Other words of the sets that they were in stay there."""
        found = self.groups(parts)
        for own, group in found:
            for part in group:
                self._exchange(part, own, name)
        for part in parts:
            if part.word not in self.members[name]:
                self._join(part, name)
        self._pass_links({own for own, _ in found if own and not self.members[own]}, name)

    def merge_sets(self, names: Sequence[SetName], kept: SetName) -> None:
        """The same, for all the words of some sets."""
        for name in (*names, kept) if names else ():
            for key in sorted(self.members[name]):
                self._exchange(Part(key), name, kept)
        self._pass_links(set(names), kept)

    def merge_morphemes(
        self, parts: Iterable[Part], names: Sequence[SetName], kept: SetName
    ) -> None:
        """The same, for the morphemes that are in some sets."""
        for part in parts:
            for name in names:
                self._exchange(part, name, kept)

    def doubt(self, part: Part, name: SetName, is_doubtful: bool) -> None:
        """Say whether its place in a set is doubtful."""
        sets = self.words[part.word].sets
        own = {m for m in sets if m.set == name and part.morpheme in (0, m.morpheme)}
        self._store(part, (sets - own) | {m._replace(doubtful=is_doubtful) for m in own})

    def split(
        self,
        parts: Sequence[Part],
        is_among: Callable[[int], bool] = lambda _: True,
        name: SetName | None = None,
    ) -> SetName:
        """Make the words a set of their own, apart from the words that they were seen among.

        They keep a set that they had, if none of those others is in it. Otherwise they get `name`.
        """
        own = {part.word for part in parts}
        had = [
            self._given_up.get(part[:2], memberships(self.words[part.word], part.morpheme))
            for part in parts
        ]
        earlier = Counter(x for sets in had for x in {m.set for m in sets})
        # A whole word stays in the set of one of its morphemes only if all the others are in it.
        partial = {m.set for sets in had for m in sets if m.morpheme and not parts[0].morpheme}
        for kept in sorted(earlier, key=lambda x: (-earlier[x], x)):
            fits = (not name or kept.loan == name.loan) and (
                kept not in partial or earlier[kept] == len(parts)
            )
            if fits and not any(map(is_among, self.members[kept] - own)):
                name = kept
                break
        self.move(parts, name := name or self.new_set(parts[0]))
        return name

    def confirm(self, parts: Sequence[Part], label: str, run: int) -> list[Part]:
        """Take a run's set for those of its words that have no judgement. Gives those that took it.

        They stay unjudged if the judged words are in several sets, since any choice is a guess.
        """
        waiting = [part for part in parts if not self.is_judged(part)]
        if not waiting or len(found := self.groups(parts)) > 1:
            return []
        name = found[0][0] or self.set_for(found[0][1][0]) if found else None
        self.fill(waiting, name or self.new_set(waiting[0], label), run)
        return waiting

    def fill(self, parts: Iterable[Part], name: SetName, run: int) -> None:
        """Put words into a set on a run's word."""
        for part in parts:
            self._join(part, name)
            if not part.morpheme:
                self.words[part.word] = self.words[part.word]._replace(proposed_by=run or None)

    def check(self, words: Iterable[int]) -> None:
        """Confirm words where they stand, so that their sets are no longer a run's proposals."""
        for key in words:
            self.words[key] = self.words[key]._replace(proposed_by=None)

    def unlink(self, name: SetName, words: Iterable[int]) -> None:
        """Take away the links that would still make a set cognate with some words."""
        if links := self._lexicon.links:
            others = {m.set for key in words for m in self.words[key].sets} - {name}
            ends = [{name, other} for other in others]
            self._lexicon.links = frozenset(x for x in links if {x.a, x.b} not in ends)

    def decides(self, part: Part) -> bool:
        return not part.morpheme or self._morphemes_decide

    def new_set(self, part: Part, label: str = "") -> SetName:
        name = self._new_sets.name(self.words[part.word].meaning, label)
        return name._replace(makes_pairs=self.decides(part))

    def _join(self, part: Part, name: SetName) -> None:
        """If it has just left the set, it is the same morphemes or segments that come back."""
        own = [Membership(name, part.doubtful, part.morpheme, part.segment_slice)]
        earlier = self._given_up.get(part[:2], frozenset())
        if not (part.morpheme or part.segment_slice):
            own = [m._replace(doubtful=part.doubtful) for m in earlier if m.set == name] or own
        beside = {m._replace(set=name._replace(makes_pairs=False)) for m in own if m in earlier}
        self._store(part, (self.words[part.word].sets - beside) | set(own))

    def _exchange(self, part: Part, old: SetName | None, new: SetName) -> None:
        """It keeps its further sets, and any doubt or slice that it had in the old one."""
        sets = self.words[part.word].sets
        gone = {m for m in sets if m.set == old and part.morpheme in (0, m.morpheme)}
        sets = (sets - gone) | {m._replace(set=new) for m in gone}
        self._store(part, sets - {m._replace(doubtful=True) for m in sets if not m.doubtful})

    def _store(self, part: Part, sets: frozenset[Membership]) -> None:
        word = self.words[part.word]
        for m in word.sets:
            self.members[m.set].discard(part.word)
        for m in sets:
            self.members[m.set].add(part.word)
        if part.morpheme:
            self.words[part.word] = word.in_sets(sets)
        else:
            judged = any(m.set.makes_pairs for m in sets)
            self.words[part.word] = word._replace(sets=sets, judged=judged, proposed_by=None)

    def _pass_links(self, emptied: set[SetName], name: SetName) -> None:
        def heir(own: SetName) -> SetName:
            return name if own in emptied else own

        kept = {frozenset(x[:2]): x for x in self._lexicon.links if emptied.isdisjoint(x[:2])}
        for a, b, doubtful in sorted(self._lexicon.links, key=lambda x: (x.doubtful, x)):
            if heir(a) != heir(b):
                kept.setdefault(frozenset([heir(a), heir(b)]), SetLink(heir(a), heir(b), doubtful))
        self._lexicon.links = frozenset(kept.values())

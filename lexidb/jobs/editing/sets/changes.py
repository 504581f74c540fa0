"""What a file's edited labels say: which words were put with which, and what was taken back."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lexidb.jobs.editing.sets.labels import Label, Labels, Past, by_label
from lexidb.jobs.editing.sets.standing import Standing
from lexidb.jobs.editing.sets.wording import with_words
from lexidb.lexicon.corrections import Part
from lexidb.lexicon.state import SetName, State
from lexidb.lexicon.tables import GLOBAL

_NONE: frozenset = frozenset()


class Move(NamedTuple):
    """Some words were given a label. If no other word has it, that is a split."""

    label: Label
    movers: list[Part]
    hosts: list[Part]
    is_merge: bool
    """The movers are a whole set of the run."""
    left_behind: set[int]
    """The words that the run had with the movers, and that the file now has apart from them."""

    def words(self) -> list[int]:
        return [part.word for part in self.movers]

    def without(self, words: set[int]) -> "Move":
        movers, hosts = ([x for x in own if x.word not in words] for own in self[1:3])
        return self._replace(movers=movers, hosts=hosts)


class LabelChanges:
    def __init__(self, labels: Labels, past: Past, dataset: State, merged: State) -> None:
        self.labels, self.past, self._merged = labels, past, merged
        self.members = merged.members()
        self._after = {key: own for key, own in labels.after.items() if key in merged.words}
        self.groups, self.earlier = by_label(self._after), by_label(labels.before)
        self._first = by_label({k: x for k, x in labels.original.items() if k in self._after})
        self.standing = Standing(labels, past, dataset, merged)
        self._edited = labels.edited() & self._after.keys()
        self.corrected = {k for k, x in self._after.items() if x != labels.original.get(k, _NONE)}
        """The words whose labels are not those that the file started with."""
        self.returning = self._edited - self.corrected
        returned = (self.returning & labels.returned) - dataset.words.keys()
        self.taken_back = self._taken_back()
        self._emptied = self._no_longer_reviewed()
        in_emptied = (key for key in self._after if self._meaning(key) in self._emptied)
        unfilled = set(filter(self.standing.was_filled_in, in_emptied))
        steady = {key for key in self.taken_back & past.touched if self._is_steady(key)}
        self.to_restore = (self.taken_back & (past.placed | returned)) | steady | unfilled
        self.taken_back |= unfilled
        self._edited -= self.taken_back
        self.leaving: dict[Part, list[Label]] = {}
        """For each word or morpheme that is placed anew, the labels that it has lost."""
        self._movers: set[tuple[Label, Part]] = set()
        self._find_movers()
        self.moves = list(self._moves())

    def is_mover(self, label: Label, part: Part) -> bool:
        return (label, part) in self._movers

    def is_placed(self, part: Part) -> bool:
        """Whether it has a label now."""
        return any(own.morpheme == part.morpheme for _, own in self._after[part.word])

    def may_fill(self, part: Part) -> bool:
        """Not a morpheme that was left unjudged beside others of its word."""
        key, sets = part.word, self._merged.words[part.word].sets
        is_left = part.morpheme and any(m.morpheme for m in sets)
        return not is_left or key in self.corrected or key in self.to_restore

    def reviewed(self, held_back: set[int]) -> set[tuple[int, bool]]:
        """The meanings in which a run's sets were corrected, of whole words and of morphemes."""
        found = {
            (self._meaning(x.word), bool(x.morpheme))
            for x in self.leaving
            if x.word not in held_back
        }
        filled = {self._meaning(key) for key in self.past.placed & self._after.keys()}
        restored = set(map(self._meaning, self.to_restore - held_back))
        for meaning in (restored & filled) - self._emptied:
            found |= {(meaning, kind) for kind in self._corrected_kinds(meaning)}
        return {own for own in found if self.labels.shows_run(own[1])}

    def seen_among(self, move: Move) -> Callable[[int], bool]:
        """Whether the file shows a word apart from a new set, and nobody has moved it since."""
        words, movers, joined = self._merged.words, move.movers, set()
        is_local = self.labels.shows_run(move.label.of_morphemes) and move.label.meaning != GLOBAL
        if not any(map(self.standing.is_contested, movers)):
            sets = {m.set for part in movers for m in words[part.word].sets}
            joined = {key for name in sets for key in self.newcomers(name)}
            joined -= self._fellows(movers)

        def is_among(key: int) -> bool:
            is_near = not is_local or words[key].meaning == words[movers[0].word].meaning
            return key in self._after and key not in joined and is_near

        return is_among

    def newcomers(self, name: SetName) -> set[int]:
        """The words that somebody else has put into a set since."""
        keys = self.members[name] - self._edited
        return {key for key in keys if self.standing.has_joined(key, name)}

    def shown_company(self, part: Part) -> str:
        own = [(x, y) for x, y in self._after[part.word] if y.morpheme == part.morpheme]
        fellows = {x.word for label, _ in own for x in self.groups[label]} - {part.word}
        texts = sorted(label.text for label, _ in own if label.text)
        return with_words(self._merged, fellows, texts) if own else "no label"

    def _taken_back(self) -> set[int]:
        """The words that have their first labels again, and those that had given way to them."""
        labels, found = self.labels, set(self.returning)
        # One that somebody else has moved on since cannot just go back. It is moved like any other.
        for key in found & self.past.placed:
            if key not in labels.returned and any(
                map(self.standing.is_contested, self._parts(key))
            ):
                found.remove(key)
        for label in {x for key in self._edited for x, _ in labels.before.get(key, _NONE)}:
            if labels.shows_run(label.of_morphemes):
                keys = {part.word for part in self.groups.get(label, ())}
                is_undone = self._is_merge(label, self.earlier) or keys.isdisjoint(self.corrected)
                hosts = (keys & self.past.touched) - self.corrected if is_undone else set()
                found.update(filter(self._is_steady, hosts))
        merges = (x for key in found for x, _ in self._after[key] if self._is_merge(x, self.groups))
        return found - {part.word for label in set(merges) for part in self.groups[label]}

    def _find_movers(self) -> None:
        labels = self.labels
        for key in sorted(self._edited):
            before, after = labels.before.get(key, _NONE), self._after[key]
            for morpheme in sorted({part.morpheme for _, part in before ^ after}):
                old, new = (
                    {x for x in own if x[1].morpheme == morpheme} for own in (before, after)
                )
                part = Part(key, morpheme)
                is_anew = self.standing.is_placed_anew(part)
                self.leaving[part] = sorted(label for label, _ in old - new)
                self._movers |= new if is_anew else new - old
        # An earlier correction is made again when one that went with it is taken back.
        shaken = {
            x for k in self.taken_back for x, _ in labels.before.get(k, _NONE) | self._after[k]
        }
        for label in shaken:
            for part in self.groups.get(label, ()):
                is_earlier = (label, part) not in labels.original.get(part.word, _NONE)
                if is_earlier and not self.is_mover(label, part) and self.standing.is_steady(part):
                    self.leaving.setdefault(Part(*part[:2]), []).append(label)
                    self._movers.add((label, part))

    def _moves(self) -> Iterator[Move]:
        arrivals = defaultdict(list)
        for label, part in sorted(self._movers, key=lambda place: (place[1], place[0])):
            arrivals[label].append(part)
        for label, movers in arrivals.items():
            hosts = [x for x in self.groups[label] if not self.is_mover(label, x)]
            if label.meaning != GLOBAL:  # A word that went to another meaning took its label along.
                hosts = [x for x in hosts if self._meaning(x.word) == self._meaning(movers[0].word)]
            steady = [
                x for x in hosts if self.standing.is_steady(x) and not self._is_outdated(label, x)
            ]
            # A set that has lost a few words is still the set that the file shows.
            if 2 * len(steady) > len(hosts) and any(map(self.standing.is_judged, steady)):
                hosts = steady
            left = set()
            if self.labels.shows_run(label.of_morphemes) or not hosts:
                left = self._fellows(movers)
                left = left - {part.word for part in self.groups[label]} - self._edited
                left = {key for key in left if not self.standing.is_contested(Part(key))}
            yield Move(
                label, movers, hosts, self._is_merge(label, self.groups), left & self._after.keys()
            )

    def _is_outdated(self, label: Label, host: Part) -> bool:
        """A set of morphemes is shown in two columns, and may have been corrected in the other."""
        edits = self._after[host.word] ^ self.labels.original.get(host.word, _NONE)
        return not self.labels.run and any(x.of_morphemes != label.of_morphemes for x, _ in edits)

    def _is_merge(self, label: Label, groups: dict[Label, list[Part]]) -> bool:
        if not self.labels.shows_run(label.of_morphemes) or label not in self._first:
            return False
        parts = groups[label]
        if parts == self._first[label] or set(parts).isdisjoint(self._first[label]):
            return False
        sources = {x for part in parts for x, _ in self.labels.original.get(part.word, _NONE)}
        wholes = (self._first.get(own, []) for own in sources - {label})
        return any(own[1:] and set(own) <= set(parts) for own in wholes)

    def _no_longer_reviewed(self) -> set[int]:
        """The meanings in which nothing is left of anybody's corrections to a run's sets."""
        meanings = set(map(self._meaning, self.taken_back))
        meanings -= set(map(self._meaning, self.corrected))
        keys = (key for key in self._after if self._meaning(key) in meanings)
        return meanings - {
            self._meaning(key) for key in keys if self.standing.is_contested(Part(key))
        }

    def _corrected_kinds(self, meaning: int) -> set[bool]:
        """Whether the meaning still has corrections of whole words, and of morphemes."""
        keys = (key for key in self.corrected if self._meaning(key) == meaning)
        places = (x for k in keys for x in self._after[k] ^ self.labels.original.get(k, _NONE))
        return {label.of_morphemes for label, _ in places} or {False}

    def _fellows(self, parts: list[Part]) -> set[int]:
        """The words that the file had with these, when it was last merged."""
        labels = {
            label
            for part in parts
            for label, own in self.labels.before.get(part.word, _NONE)
            if own.morpheme == part.morpheme
        }
        return {part.word for label in labels for part in self.earlier[label]}

    def _parts(self, key: int) -> list[Part]:
        return [part for _, part in self.labels.before.get(key, _NONE) | self._after[key]]

    def _is_steady(self, key: int) -> bool:
        return all(map(self.standing.is_steady, self._parts(key)))

    def _meaning(self, key: int) -> int:
        return self._merged.words[key].meaning

"""A list of laws that is being improved, with every word as it is after each law."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.history.laws.applying import (
    TOO_LONG,
    Forms,
    LawTables,
    SoundCodes,
    apply_laws,
    copy_form,
    is_same,
    put_result,
)
from lexidb.history.laws.nearness import Room, distance, edit_costs
from lexidb.history.laws.notation import Law
from lexidb.lexicon.arrays import Floats, Indices, Scores
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import borrowed

_ROOM, _MOST_SOUNDS, _MOST_CONTEXTS = 12, 2, 24
_INEXACT = 0.7
"""What a word's error gets on top of its edit distance, for not being exactly right."""
_ANCESTOR = 0
"""In place of a law's number."""


class _Words(NamedTuple):
    after: Forms
    """For each law's number, the forms that it leaves."""
    attested: Forms
    costs: Floats
    errors: Scores
    """How far each word's last form is from the attested one."""
    room: Room


class Chain:
    """An `order` is a list of the laws' numbers."""

    def __init__(
        self, pairs: Sequence[tuple[Sequence[str], Sequence[str]]], alphabet: SoundCodes, most: int
    ) -> None:
        self.alphabet, self.order, self.laws = alphabet, list[int](), dict[int, Law]()
        self._tables = LawTables.empty(alphabet, most + 3, _MOST_SOUNDS, _MOST_CONTEXTS)
        self._touched, self._seen = np.zeros((2, most + 3, len(alphabet)), np.bool_)
        older, later = zip(*pairs, strict=True)
        first, self.attested = alphabet.encoded(older, _ROOM), alphabet.encoded(later)
        self.costs, self.errors = edit_costs(alphabet), np.zeros(len(pairs))
        after = np.zeros((most + 3, *first.shape), np.int16)
        after[_ANCESTOR], room = first, Room.new(first.shape[1])
        self._words = _Words(after, self.attested, self.costs, self.errors, room)
        self.errors[:] = self.errors_from(0, 0)

    def weigh(self, costs: Floats) -> None:
        """Measure the errors by other edit costs from now on."""
        self.costs[:] = costs
        self.errors[:] = self.errors_from(len(self.order), len(self.order))

    def listed(self) -> list[Law]:
        return [self.laws[number] for number in self.order]

    def forms(self, stage: int) -> Forms:
        """As they are after so many laws. What follows a form's end is void."""
        return self._words.after[self.order[stage - 1] if stage else _ANCESTOR]

    def number(self, law: Law) -> int:
        """It holds until the next is given, unless the law is then in the order."""
        number = min(set(range(1, len(self.order) + 2)).difference(self.order))
        self.laws[number] = law
        (tables := self._tables).put(number, law, self.alphabet)
        touched = self._touched[number] = tables.target[number, : len(law.target)].any(axis=0)
        made = tables.result[number, : len(law.result)][:, touched | (not law.target)]
        self._touched[number, made] = True
        looked_for = tables.accepts[number, : len(law.contexts)].any(axis=(0, 1))
        self._seen[number] = self._touched[number] | looked_for
        return number

    def gain(self, order: list[int], caution: float = 1.0) -> float:
        """By how much the errors would fall, if each that grows counts `caution` times."""
        return _revise(self._tables, _array(self.order), _array(order), self._words, caution, False)

    def take(self, order: list[int]) -> None:
        _revise(self._tables, _array(self.order), _array(order), self._words, 1.0, True)
        self.order = order

    def concerned(self, number: int, order: list[int]) -> list[int]:
        """The places of the laws that change or make what a law looks for, or the other way."""
        touched, seen = self._touched, self._seen
        shared = (touched[order] & seen[number]) | (seen[order] & touched[number])
        return list(np.flatnonzero(shared.any(axis=1)).tolist())

    def errors_from(self, stage: int, resumed: int, words: Indices | None = None) -> Scores:
        """Of some words or all, if the laws from `stage` up to `resumed` were left out."""
        words = np.arange(len(self.attested)) if words is None else words
        return self._errors(None, stage, resumed, words, np.ones_like(words))

    def errors_with(
        self, change: Law, stage: int, resumed: int, word: Indices, place: Indices
    ) -> Scores:
        """The same for some words, if each were changed at just one place."""
        return self._errors(change, stage, resumed, word, place)

    def _errors(
        self, change: Law | None, stage: int, resumed: int, word: Indices, place: Indices
    ) -> Scores:
        number, found = _ANCESTOR if change is None else self.number(change), np.empty(len(word))
        rest, sites = (
            _array(self.order[resumed:]),
            (word, place, len(change.target) if change else 0),
        )
        _try_places(self._tables, number, rest, self.forms(stage), sites, self._words, found)
        return found


def _array(order: list[int]) -> Indices:
    return np.array(order, np.int64)


@inlined
def _error(words: _Words, word: int, form: Forms) -> float:
    found = distance(words.costs, form, words.attested[word], words.room.row)
    return found + _INEXACT * min(found, _INEXACT)


@kernel
def _revise(
    laws: LawTables, old: Indices, new: Indices, words: _Words, caution: float, keep: bool
) -> float:
    """A word goes through the laws that both orders end with only if it then differs."""
    start, shared = 0, 0
    while start < min(len(old), len(new)) and old[start] == new[start]:
        start += 1
    while start + shared < min(len(old), len(new)) and old[-1 - shared] == new[-1 - shared]:
        shared += 1
    first = old[start - 1] if start else _ANCESTOR
    last = old[-1 - shared] if shared < len(old) else _ANCESTOR
    laws, words, new = borrowed((laws, words, new))
    gain, work = 0.0, words.room.forms
    form, earlier, spare, end = work[0], work[1], work[2], len(new) - shared
    for word in range(len(words.attested)):
        copy_form(words.after[first, word], 1, form, 1)
        copy_form(words.after[last, word], 1, earlier, 1)
        _go_through(laws, new[start:end], form, spare, words.after, word if keep else -1)
        if not is_same(form, earlier):
            _go_through(laws, new[end:], form, spare, words.after, word if keep else -1)
            error = _error(words, word, form)
            own = words.errors[word] - error
            gain += own * caution if own < 0 else own
            if keep:
                words.errors[word] = error
    return gain


@inlined
def _go_through(
    laws: LawTables, order: Indices, form: Forms, spare: Forms, after: Forms, kept: int
) -> None:
    if kept < 0:
        apply_laws(laws, order, form, spare)
    for at in range(len(order) if kept >= 0 else 0):
        apply_laws(laws, order[at : at + 1], form, spare)
        copy_form(form, 1, after[order[at], kept], 1)


@kernel
def _try_places(
    laws: LawTables,
    change: int,
    rest: Indices,
    forms: Forms,
    sites: tuple[Indices, Indices, int],
    words: _Words,
    found: Scores,
) -> None:
    laws, words, rest, forms = borrowed((laws, words, rest, forms))
    form, spare, width = words.room.forms[0], words.room.forms[1], sites[2]
    for site in range(len(found)):
        word, at = sites[0][site], sites[1][site]
        found[site] = words.errors[word]
        if at + _MOST_SOUNDS >= len(form):
            continue
        for kept in range(1, at):
            form[kept] = forms[word, kept]
        size = put_result(laws, change, forms[word], at, at + width, form, at)
        if copy_form(forms[word], at + width, form, size) != TOO_LONG:
            apply_laws(laws, rest, form, spare)
            found[site] = _error(words, word, form)

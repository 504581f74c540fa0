"""What some laws make of an ancestor's words, and how the attested words bear out each law."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexidb.errors import BadLaws, Mistake
from lexidb.history.laws.applying import (
    TOO_LONG,
    Forms,
    LawTables,
    SoundCodes,
    apply_laws,
    copy_form,
    fits,
    is_same,
    lengths,
    outcome_of,
)
from lexidb.history.laws.nearness import LONGEST, Room, distance, edit_costs
from lexidb.history.laws.notation import Context, Law
from lexidb.lexicon.arrays import Floats, Indices, Levels, Scores
from lexidb.lexicon.records import BOUNDARIES, Segments
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import borrowed
from lexidb.sounds.distinctive import features_of
from lexidb.sounds.stress import MARKS, stress_of, unstressed

IDLE, APPLIES, EXAMPLE, EXCEPTION = range(4)
"""A law leaves a word alone, or changes it: to no effect, for the better or for the worse."""
MOST_SYMBOLS = 3000


class Intermediate(NamedTuple):
    position: int
    """The law's, from 1."""
    form: Segments


def sounds_alone(form: Segments) -> Segments:
    """As words are compared: without stress and boundaries."""
    return tuple(unstressed(own) for own in form if own not in BOUNDARIES)


class Derivation:
    """Of some words by one language's laws. `attested` words can then be compared with them."""

    def __init__(
        self, laws: Sequence[Law], words: Sequence[Segments], attested: Iterable[Segments] = ()
    ) -> None:
        self._laws, self._order = laws, np.arange(len(laws))
        self._alphabet = SoundCodes(
            _reached(laws, {x for own in words for x in own}).union(*attested)
        )
        self._tables = LawTables.of(self._alphabet, laws)
        self._words = self._alphabet.encoded(words)
        self._last = np.zeros((len(words), LONGEST), np.int16)
        self.applied = np.zeros((len(words), len(laws)), np.int8)
        """For each word and law, IDLE or APPLIES."""
        if (law := _derive(self._tables, self._words, self._last, self.applied, Room.new())) >= 0:
            text = f"With this law a word would have more than {LONGEST - 2} segments."
            raise BadLaws("The laws", [Mistake(laws[law].line, text)])

    @cached_property
    def forms(self) -> list[Segments]:
        longest = int(lengths(self._last).max(initial=0)) + 2
        return list(map(self._alphabet.decoded, self._last[:, :longest]))

    def stages(self, word: int) -> list[Intermediate]:
        """After each law that changes it."""
        (form, spare), found = np.zeros((2, LONGEST), np.int16), []
        form[: self._words.shape[1]] = self._words[word]
        for law in np.flatnonzero(self.applied[word]).tolist():
            apply_laws(self._tables, self._order[law : law + 1], form, spare)
            found.append(Intermediate(law + 1, self._alphabet.decoded(form)))
        return found

    def compared(self, words: Indices, attested: Sequence[Segments]) -> tuple[Scores, Levels]:
        """For some words, each with a reflex: how far its form is from that, and what each law is
        for it. A word is an example of a law if it would be farther off without that law.
        """
        distances, verdicts = np.zeros(len(words)), self.applied[words]
        forms = self._words[words], self._last[words], self._alphabet.encoded(attested)
        _judge(self._tables, edit_costs(self._alphabet), forms, distances, verdicts, Room.new())
        return distances, verdicts

    def lacking(self) -> list[tuple[Law, str]]:
        """The laws that name a segment which no word ever has, each with that segment."""
        known = set(map(unstressed, _reached(self._laws, self._first_sounds())))
        found = (
            (law, own.segment)
            for law in self._laws
            for element in law.elements()
            for own in element.choices
            if own.segment and unstressed(own.segment) not in known
        )
        return list(found)

    def _first_sounds(self) -> set[str]:
        return {self._alphabet.symbols[code] for code in np.unique(self._words)[1:]}


def in_context(
    contexts: tuple[Context, ...], words: Sequence[Segments], spans: Sequence[tuple[int, int]]
) -> np.ndarray:
    """For one stretch of each word, from its first place up to its end."""
    alphabet = SoundCodes({sound for word in words for sound in word})
    laws, found = LawTables.of(alphabet, [Law((), (), contexts)]), np.zeros(len(words), np.bool_)
    _fit(laws, alphabet.encoded(words), np.array(spans, np.int64).reshape(-1, 2) + 1, found)
    return found


@kernel
def _fit(laws: LawTables, words: Forms, spans: Indices, found: np.ndarray) -> None:
    for word in range(len(words)):
        found[word] = fits(laws, 0, words[word], spans[word, 0], spans[word, 1])


def _reached(laws: Sequence[Law], sounds: set[str]) -> set[str]:
    """With all that the laws can make of them."""
    for law in laws:
        if any(map(stress_of, sounds)):
            vowels = [unstressed(own) for own in sounds if "vowel" in features_of(own)]
            sounds = sounds | {mark + own for own in vowels for mark in ("", *MARKS)}
        made = (
            outcome_of(law, outcome, own)
            for outcome in law.result
            for own in ([""] if outcome.source is None else sounds)
        )
        if len(sounds := sounds | set(made) - {""}) > MOST_SYMBOLS:
            text = f"With this law there would be more than {MOST_SYMBOLS:,} distinct segments."
            raise BadLaws("The laws", [Mistake(law.line, text)])
    return sounds


@kernel
def _derive(laws: LawTables, words: Forms, last: Forms, applied: Levels, room: Room) -> int:
    """Gives the law with which a word grows too long, or -1."""
    order, (laws, last, work) = np.arange(applied.shape[1]), borrowed((laws, last, room.forms))
    for word in range(len(words)):
        copy_form(words[word], 1, last[word], 1)
        for law in order:
            copy_form(last[word], 1, work[0], 1)
            if apply_laws(laws, order[law : law + 1], last[word], work[1]) == TOO_LONG:
                return int(law)
            applied[word, law] = not is_same(work[0], last[word])
    return -1


@kernel
def _judge(
    laws: LawTables,
    costs: Floats,
    forms: tuple[Forms, Forms, Forms],
    distances: Scores,
    verdicts: Levels,
    room: Room,
) -> None:
    laws, (words, last, attested), (work, row) = borrowed((laws, forms, room))
    form, without, spare, order = work[0], work[1], work[2], np.arange(verdicts.shape[1])
    for word in range(len(words)):
        distances[word] = distance(costs, last[word], attested[word], row)
        copy_form(words[word], 1, form, 1)
        for law in order:
            if verdicts[word, law] == APPLIES:
                copy_form(form, 1, without, 1)
                apply_laws(laws, order[law + 1 :], without, spare)
                gain = distance(costs, without, attested[word], row) - distances[word]
                if abs(gain) > 0.3:
                    verdicts[word, law] = EXAMPLE if gain > 0 else EXCEPTION
                apply_laws(laws, order[law : law + 1], form, spare)

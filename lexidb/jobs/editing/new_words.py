"""Giving the new rows of a file their places among the dataset's words."""

from collections.abc import Container
from functools import cached_property
from itertools import count

from lexidb.lexicon.names import last_number
from lexidb.lexicon.records import Transcription
from lexidb.lexicon.state import State, Word


class NewWords:
    def __init__(
        self,
        dataset: State,
        original: State,
        before: State,
        after: State,
        known: Container[int],
    ) -> None:
        """`known` are the words that the file has, or has ever had."""
        self._known = known
        self._dataset, self._original, self._before, self._after = dataset, original, before, after

    def add(self, key: int, word: Word) -> int:
        """Gives its key: that of the same word, if the dataset has one that the file never had."""
        if same := self._unseen.pop((word.language, word.meaning, word.form), None):
            known = self._dataset.words[same]._replace(loan=False, extra={}).unjudged()
            for lexicon in (self._original, self._before):
                lexicon.languages.setdefault(
                    known.language, self._dataset.languages[known.language]
                )
                lexicon.meanings.setdefault(known.meaning, self._dataset.meanings[known.meaning])
                lexicon.words[same] = known
            own = known._replace(loan=word.loan, extra=word.extra)
            if _differs(known.spelling, word.spelling):  # Then neither side has it as it was.
                own, known = own._replace(spelling=word.spelling), known._replace(spelling=None)
            if _differs(known.phonetic, word.phonetic):
                own, known = own._replace(phonetic=word.phonetic), known._replace(phonetic=None)
            self._before.words[same], self._after.words[same] = known, own
            return same
        if not word.source_id or word.source_id in self._taken:
            word = word._replace(source_id=next(x for x in self._numbers if x not in self._taken))
        self._taken.add(word.source_id)
        self._after.words[key] = word
        return key

    @cached_property
    def _unseen(self) -> dict[tuple[int, int, str], int]:
        others = self._dataset.words.items()
        return {(x.language, x.meaning, x.form): k for k, x in others if k not in self._known}

    @cached_property
    def _taken(self) -> set[str]:
        return {x.source_id for x in (*self._dataset.words.values(), *self._after.words.values())}

    @cached_property
    def _numbers(self) -> "map[str]":
        return map(str, count(last_number(self._taken) + 1))


def _differs(stored: Transcription | None, typed: Transcription | None) -> bool:
    return typed is not None and (stored is None or stored.segments != typed.segments)

"""Answers that cannot all be right, or that go against the user's own sets."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, UNKNOWN, Indices
from lexidb.lexicon.model import Lexicon
from lexidb.partition.constraints import contradictory_chains


class Contradiction(NamedTuple):
    message: str
    answers: list[tuple[int, int, str]]
    """Those that have a part in it: the IDs of two words, and what was said of them."""


def contradictions_in(lexicon: Lexicon) -> Iterator[Contradiction]:
    meaning = lexicon.words.meaning
    for key in np.unique(meaning[lexicon.judgements.answered]).tolist():
        yield from contradictions_among(lexicon, np.flatnonzero(meaning == key))


def contradictions_among(lexicon: Lexicon, words: Indices) -> Iterator[Contradiction]:
    """Of some words of one meaning."""
    known = lexicon.judgements
    if not known.answered[words].any():
        return
    words, meaning = words[known.concerned[words]], lexicon.meaning_names[words[0]]
    a, b, said = known.answers.among(words).columns()
    levels, answers = known.constraints(words), np.zeros((len(words),) * 2, np.int64)
    answers[a, b] = answers[b, a] = said
    for at in np.flatnonzero(levels[a, b] != said).tolist():
        own = _described(lexicon, words[[a[at], b[at]]], said[at])
        sets = "apart" if said[at] == CERTAIN else "together"
        text = f"The answer that {own[2]} goes against the cognate sets, which have them {sets}."
        yield Contradiction(f"{text} The sets count.", [own])
    for chain in contradictory_chains(levels):
        pairs = [*pairwise(chain), (chain[0], chain[-1])]
        if told := [x for x in pairs if answers[x] != UNKNOWN and answers[x] == levels[x]]:
            first, *others = _names(lexicon, words[chain])
            yield Contradiction(
                f"The answers on {meaning!r} contradict each other: "
                f"{first} is cognate with {', which is cognate with '.join(others)}, but the "
                "first and the last are said not to be cognate. A run keeps as many of them "
                "as it can.",
                [_described(lexicon, words[list(x)], answers[x]) for x in told],
            )


def _names(lexicon: Lexicon, words: Indices) -> list[str]:
    both = zip(lexicon.named_words(words), lexicon.words.id[words].tolist(), strict=True)
    return [f"{word.language} {word.form!r} (word {key})" for word, key in both]


def _described(lexicon: Lexicon, pair: Indices, level: int) -> tuple[int, int, str]:
    a, b = lexicon.words.id[pair].tolist()
    return a, b, f"{' and '.join(_names(lexicon, pair))} are {'not ' * int(level == APART)}cognate"

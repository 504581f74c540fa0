"""Partial judgements: the user's answers to whether two words are cognate. Each is a statement."""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, UNKNOWN
from lexidb.lexicon.statements import Statements
from lexidb.lexicon.tables import AnswerTable

YES, NO, UNSURE = "yes", "no", "unsure"
LEVELS = {YES: CERTAIN, NO: APART, UNSURE: UNKNOWN}
PAIR = "pair "
LOAN = "loan "
"""Only UNSURE is stated of a loan, since the word's own mark says yes or no."""


def answer_key(*words: int) -> str:
    """For two words, or for whether one is a loan. The view `answers` relies on the width."""
    return (PAIR if words[1:] else LOAN) + " ".join(f"{key:010}" for key in sorted(words))


def words_of(key: str) -> list[int]:
    """Their IDs. There are none if the statement is no answer."""
    return list(map(int, key.split()[1:])) if key.startswith((PAIR, LOAN)) else []


def answers_in(statements: Statements) -> AnswerTable:
    keys = [key for key in statements if key.startswith(PAIR)]
    a, b = np.array("".join(keys).replace(PAIR, " ").split(), np.int64).reshape(-1, 2).T
    return AnswerTable.of(word_a=a, word_b=b, level=(LEVELS[statements[key]] for key in keys))


class Question(NamedTuple):
    """A row of the file that goes to a colleague. One about a loan has no second word."""

    question: str
    """`cognate?` or `loan?`."""
    meaning: str
    language_a: str
    form_a: str
    language_b: str | None
    form_b: str | None
    answer: str
    probability: float
    """That the answer is yes."""
    alignment_a: str
    alignment_b: str | None
    group_a: str
    group_b: str | None
    """The other words that the answer will probably settle too."""
    evidence: str
    word_a: int
    word_b: int | None
    asked_at: str
    """The revision, by which `update` knows that the numbers are those of this dataset."""

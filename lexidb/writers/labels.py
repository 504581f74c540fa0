"""Cognate sets as cells of a table: by their own labels, or by the integers that LingPy needs.

The sets for one column are a lexicon that has all the words, and just those sets.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby

import numpy as np

from lexidb.lexicon.arrays import NOWHERE
from lexidb.lexicon.columns import Indices, objects
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.rows import stem
from lexidb.lexicon.tables import GLOBAL, MemberTable, SetTable

_INTEGER = re.compile(r"[1-9][0-9]{0,8}")
_READS_AS_NONE = re.compile(r"-?0*|n/?a|nan|null|none|.*\?|[?!#].*", re.IGNORECASE)
_ONE_WORD = re.compile(r"[^\s:(),;]+")


def is_integer(text: str) -> bool:
    """Whether LingPy, EDICTOR and spreadsheets all take the text for a positive integer."""
    return _INTEGER.fullmatch(text) is not None


def word_sets(lexicon: Lexicon) -> Lexicon:
    """The sets that decide cognacy, and a new one for each judged word that is in none.

    In a file, only a label tells a word that has no cognate from one that was never judged.
    """
    sets, words = lexicon.sets, lexicon.words
    members = lexicon.members[sets.makes_pairs[lexicon.member_sets]]
    alone = words.id[words.judged & ~np.isin(words.id, members.word)].tolist()
    labels, keys = _unused(sets), list(enumerate(alone, int(sets.id.max(initial=0)) + 1))
    more = SetTable.of_rows((key, next(labels), GLOBAL, False, True) for key, _ in keys)
    members += MemberTable.of_rows((key, word, False, 0, "") for key, word in keys)
    return replace(lexicon, sets=sets[sets.makes_pairs] + more, members=members)


def morpheme_sets(lexicon: Lexicon) -> Lexicon:
    """The sets of morphemes, whether or not they decide cognacy."""
    members = lexicon.members[lexicon.members.morpheme != 0]
    return replace(lexicon, members=members).without_empty_sets()


def by_word(sets: Lexicon) -> Indices:
    """The members word by word, the certain ones first, and in the order of the morphemes."""
    return np.lexsort((sets.members.morpheme, sets.members.doubtful, sets.members.word))


def first_sets(sets: Lexicon) -> Indices:
    """For each word, the position of its first set, or NOWHERE."""
    found, rows = np.full(len(sets), NOWHERE), by_word(sets)
    words, first = np.unique(sets.member_words[rows], return_index=True)
    found[words] = sets.member_sets[rows[first]]
    return found


def places(sets: Lexicon, rows: Indices) -> Iterator[tuple[int, list[tuple[int, bool, int]]]]:
    """For some of `by_word`: each word's position, with each set's, the doubt and the morpheme."""
    columns = sets.member_words, sets.member_sets, sets.members.doubtful, sets.members.morpheme
    members = zip(*(column[rows].tolist() for column in columns), strict=True)
    return ((word, [x[1:] for x in own]) for word, own in groupby(members, lambda x: x[0]))


def label_cells(sets: Lexicon) -> list[str]:
    """Each word's labels as people write them: `7`, `-7`, `1, 2` or `1?`."""
    rows, word = by_word(sets), sets.member_words
    is_plain = np.bincount(word, 1 + sets.members.doubtful, len(sets)) == 1
    doubts: dict[int, dict[int, bool]] = {}
    for key, own in places(sets, rows[~is_plain[word[rows]]]):
        for number, doubtful, _ in own:
            doubts.setdefault(key, {}).setdefault(number, doubtful)
    listed = {number for own in doubts.values() if len(own) > 1 for number in own}
    unused = _unused(sets.sets)
    labels = [
        label
        if _reads_back(label, number in listed) and loan == (label[0] == "-")
        else "-" * loan + next(unused)
        for number, (_, label, _, loan, _) in enumerate(sets.sets.rows())
    ]
    cells = objects([*labels, ""])[first_sets(sets)].tolist()
    for key, marks in doubts.items():
        cells[key] = ", ".join(labels[number] + "?" * doubt for number, doubt in marks.items())
    return list(cells)


def integers(sets: SetTable) -> list[str]:
    """For each set, an integer that no other has: its label if possible. Loans are negative."""
    unused, taken, found = _unused(sets), set(), []
    given: dict[tuple[int, str], str] = {}
    for _, label, meaning, loan, _ in sets.rows():
        if (key := (meaning, stem(label, loan))) not in given:
            given[key] = key[1] if is_integer(key[1]) and key[1] not in taken else next(unused)
            taken.add(given[key])
        found.append("-" * loan + given[key])
    return found


def morpheme_cells(sets: Lexicon, counts: Sequence[int]) -> list[str]:
    """COGIDS: an integer for each morpheme, of which `counts` says how many each word has."""
    numbers, cells = integers(sets.sets), [""] * len(sets)
    for word, own in places(sets, by_word(sets)):
        first = {morpheme: numbers[key] + "?" * doubtful for key, doubtful, morpheme in own[::-1]}
        last = max(counts[word], *first)
        cells[word] = " ".join([first.get(morpheme, "0") for morpheme in range(1, last + 1)])
    return cells


def restarts(sets: SetTable) -> bool:
    """Whether one label names different sets in different meanings."""
    return len(set(sets.label)) < len(sets)


def _reads_back(label: str, in_a_list: bool) -> bool:
    """A label from CLDF can be any text, even one that in a cell means none, or two."""
    if _READS_AS_NONE.fullmatch(label):
        return False
    return bool(_ONE_WORD.fullmatch(label)) or (
        not in_a_list and (":" in label or not re.search("[,;]|^[-0-9 ]+$", label))
    )


def _unused(sets: SetTable) -> Iterator[str]:
    """Integers that no set has. They start above the labels that people count with."""
    taken = {own.lstrip("0") for own in map(stem, sets.label, sets.loan)}
    start = max((int(x) for x in taken if is_integer(x) and len(x) < 8), default=0) + 1
    yield from (label for label in map(str, count(start)) if label not in taken)

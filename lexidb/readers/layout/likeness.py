"""A quick and rough measure of how alike two cells are as words, in any script."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise, product
from statistics import fmean

import numpy as np

from lexidb.lexicon.arrays import Scores
from lexidb.lexicon.columns import Indices
from lexidb.readers.cells import scored_part
from lexidb.readers.layout.contents import LABELS, Line, shape, spread
from lexidb.sounds.features import SOUNDS, basic_sound
from lexidb.sounds.letters import ascii_letters, is_foreign, is_letter

_COUNTER = re.compile(r"[0-9]{1,6}|[A-Za-z]")
_GROUPS = sorted({"^", "$", *(sound.group[0] for sound in SOUNDS)})
_BITS = {(a, b): (a != b) << at for at, (a, b) in enumerate(product(_GROUPS, repeat=2))}

Labelled = Sequence[tuple[str, str]]
"""The words of one meaning, each with its label."""


def likeness(a: str, b: str) -> float:
    """From 0 to 1: the share of their pairs of adjacent sound groups that both have."""
    first, second = _pairs(a), _pairs(b)
    return 2 * (first & second).bit_count() / (first.bit_count() + second.bit_count() or 1)


def likeness_of_cells(cells: Sequence[str]) -> Callable[[Indices, Indices], Scores]:
    """`likeness` for many pairs at once, which are given by their places among these cells."""
    size = len(_BITS) // 64 + 1
    packed = b"".join(own.to_bytes(8 * size, "little") for own in map(_pairs, cells))
    bits = np.frombuffer(packed, np.uint64).reshape(-1, size).T.copy()
    counts = np.bitwise_count(bits).sum(axis=0, dtype=np.int64)

    def of_pairs(a: Indices, b: Indices) -> Scores:
        shared = sum(np.bitwise_count(own[a] & own[b]).astype(np.int64) for own in bits)
        return np.asarray(2 * shared / np.maximum(counts[a] + counts[b], 1))

    return of_pairs


def above_chance(pairs: Sequence[tuple[str, str]]) -> float:
    """How much more alike the two sides are as they stand than when one is shifted."""
    if len(pairs) < 2:
        return fmean(likeness(a, b) - 0.15 for a, b in pairs) if pairs else 0.0
    shift = len(pairs) // 2
    shifted = zip(pairs, [*pairs[shift:], *pairs[:shift]], strict=True)
    return fmean(likeness(a, b) - likeness(a, c) for (a, b), (_, c) in shifted)


def resemblance(line: Line, others: Iterable[Line]) -> float:
    """How much a line's words are like those beside them in the closest of some other lines."""
    best = 0.0
    for other in others:
        beside = [(text, other.cells[i]) for i, text in line.sample.items()]
        pairs = spread([pair for pair in beside if shape(pair[1])], 60)
        best = max(best, above_chance(pairs) - 0.15 / (1 + len(pairs)) ** 0.5)
    return best


def has_same_words(line: Line, words: Line) -> bool:
    """Whether a column gives the words beside it again, in another writing."""
    pairs = [(text, words.cells[i]) for i, text in line.sample.items() if words.cells[i]]
    return bool(pairs) and fmean(likeness(a, b) for a, b in pairs) > 0.45


def by_meaning(words: Iterable[tuple[str, str, str]]) -> Sequence[Labelled]:
    """A sample of the meanings, from each word's meaning, form and label."""
    meanings = defaultdict(list)
    for meaning, form, label in words:
        if form.strip():
            meanings[meaning].append((form, label))
    sample = (
        [(a, b.strip() * (shape(b) in LABELS)) for a, b in own if shape(a)]
        for own in spread(list(meanings.values()), 80)
    )
    return list(filter(None, sample))


def labels_fit(meanings: Sequence[Labelled]) -> bool:
    """Whether labels are those of cognate sets: words that share one are those that are alike.

    Less likeness will do where they count the sets of each meaning from 1, or from A.
    """
    if _are_in_order(meanings):
        return True
    same, different = by_label(meanings)
    if not same:
        patterns = Counter(tuple(label for _, label in own) for own in meanings)
        return are_counted(meanings) and max(patterns.values()) < 0.8 * len(meanings)
    if not different:
        return are_counted(meanings) and fmean(same) > 0.2
    lead = fmean(same) - fmean(different)
    if are_counted(meanings):
        return lead > 0 or min(len(same), len(different)) < 5
    twins = [sum(x > 0.7 for x in side) for side in (same, different)]
    is_flag = len({label for own in meanings for _, label in own if label}) < 3
    return lead > 0.12 and twins[0] >= 2 * twins[1] and fmean(same) > (0.5 if is_flag else 0.2)


def _are_in_order(meanings: Sequence[Labelled]) -> bool:
    """Whether each new label of a meaning is the next number or letter, in varied patterns."""
    labels = [
        tuple(x.upper() for _, cell in own for x in _COUNTER.findall(cell)) for own in meanings
    ]
    firsts = ["".join(dict.fromkeys(own))[:9] for own in labels if own]
    counts = ("012345678", "123456789", "ABCDEFGHI")
    in_order = max(sum(map(count.startswith, firsts)) for count in counts)
    is_varied = len(set(labels)) > 2 and 5 * sum(len(own) > 2 for own in firsts) > len(firsts)
    return is_varied and in_order >= 0.9 * len(firsts)


def are_counted(meanings: Sequence[Labelled]) -> bool:
    """Whether the labels of most meanings run from 1, or from A, with none left out."""
    used = [
        {x.upper() for _, cell in own for x in _COUNTER.findall(cell)} - {"0"} for own in meanings
    ]
    ranks = [{int(x) if x.isdigit() else ord(x) - ord("@") for x in own} for own in used if own]
    return 0 < 0.7 * len(ranks) <= sum(max(own) == len(own) for own in ranks)


def counts_from_zero(meanings: Sequence[Labelled]) -> bool:
    """Whether each meaning's classes start at 0 with its first word, as in 0 0 1 0 2."""
    labels = [[x for _, cell in own for x in re.findall(r"\d{1,6}", cell)] for own in meanings]
    numbers = [list(map(int, own)) for own in labels if own[1:]]
    starts = sum(own[0] == 0 and max(own) <= len(set(own)) + 1 for own in numbers)
    return starts >= max(3, 0.8 * len(numbers))


def zero_is_a_set(meanings: Sequence[Labelled]) -> bool:
    """Whether the words labelled 0 are like each other, and unlike those with other labels."""
    mixed = [own for own in meanings if 0 < sum(label == "0" for _, label in own) < len(own)]
    sides: dict[int, list[float]] = defaultdict(list)
    for own in mixed:
        for (a, x), (b, y) in combinations(spread(own, 12), 2):
            sides[(x == "0") + (y == "0")].append(likeness(a, b))
    return len(sides[2]) > 2 and fmean(sides[2]) > max(0.35, fmean(sides[1] or [0]) + 0.2)


def by_label(
    meanings: Iterable[Labelled], with_zero: bool = False
) -> tuple[list[float], list[float]]:
    """The likeness of each two words that have the same label, and of those that have not."""
    same: list[float] = []
    different: list[float] = []
    for own in meanings:
        labelled = [(word, label) for word, label in own if shape(label)]
        for (a, x), (b, y) in combinations(spread(labelled, 10), 2):
            if not ((x == y == "0" and not with_zero) or "&" in x + y or "," in x + y):
                (same if x == y else different).append(likeness(a, b))
    return same, different


@lru_cache(maxsize=1 << 16)
def _pairs(cell: str) -> int:
    """A bit for each pair of adjacent groups that it has."""
    text = unicodedata.normalize("NFC", scored_part(cell[:200])[0].lower())
    groups = "".join(map(_group, text))
    return sum(map(_BITS.__getitem__, set(pairwise(f"^{groups}$")))) if groups else 0


@cache
def _group(char: str) -> str:
    if not is_letter(char):
        return ""
    letters = ascii_letters(char) if is_foreign(char) and char not in "βθχɛ" else char
    return "".join(basic_sound(one).group[0] for one in letters)

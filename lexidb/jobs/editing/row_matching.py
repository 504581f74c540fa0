"""Finding which earlier row each row of a file is, where no stamp says so."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from lexidb.lexicon.rows import NamedWord
from lexidb.lexicon.sets import paired


def identity(word: NamedWord) -> tuple[str, str, str]:
    return word.language, word.meaning, word.form


def match_rows(
    words: Sequence[NamedWord], before: Mapping[int, NamedWord], by_id: bool
) -> dict[int, int]:
    """For each position of a word, the ID of the row that it was; the surest evidence first."""
    keys: dict[int, int] = {}
    left = dict(before)

    def pair(clue: Callable[[NamedWord], Hashable], least: float = 0.0) -> None:
        waiting = defaultdict(list)
        for key, word in left.items():
            waiting[clue(word)].append(key)
        votes: Counter[tuple[int, int]] = Counter()
        for at, word in enumerate(words):
            for key in () if at in keys else waiting.get(clue(word), ()):
                if (alike := _likeness(word, left[key])) >= least:
                    votes[at, key] = round(1000 * alike)
        for at, key in paired(votes).items():
            keys[at] = key
            del left[key]

    if by_id:
        pair(lambda word: (word.source_id, identity(word)))
    pair(identity)
    for kind, other in (("language", "meaning"), ("meaning", "language")):
        names = _renamed([w for at, w in enumerate(words) if at not in keys], left, kind, other)
        for key, word in left.items():
            name = getattr(word, kind)
            renamed: dict[str, Any] = {kind: names.get(name, name)}
            left[key] = word._replace(**renamed)
        pair(identity)
    if by_id:
        pair(lambda word: word.source_id, least=2)
    pair(lambda word: (word.language, word.meaning))
    pair(lambda word: (word.language, word.form))
    return keys


def _likeness(a: NamedWord, b: NamedWord) -> float:
    forms = 1.0 if a.form == b.form else SequenceMatcher(None, a.form, b.form).ratio()
    return (a.language == b.language) + (a.meaning == b.meaning) + forms


def _renamed(
    new: list[NamedWord], old: dict[int, NamedWord], kind: str, other: str
) -> dict[str, str]:
    """The names most of whose unmatched words have turned up under another."""
    found = defaultdict(list)
    for word in new:
        found[getattr(word, other), word.form].append(getattr(word, kind))
    sizes = Counter(getattr(word, kind) for word in old.values())
    votes = Counter(
        (getattr(word, kind), name)
        for word in old.values()
        for name in found.get((getattr(word, other), word.form), ())
    )
    return {a: b for a, b in paired(votes).items() if 2 * votes[a, b] >= sizes[a]}

"""What in a word list is likely to be a slip of the hand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from lexidb.lexicon.columns import Indices, Objects
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import name_key
from lexidb.lexicon.records import BOUNDARIES
from lexidb.readers.entry import each, filled, numbered, places
from lexidb.readers.layout.contents import spread
from lexidb.readers.layout.likeness import likeness_of_cells
from lexidb.sounds.classes import UNKNOWN, is_tone, plain, sound_class

_ENOUGH_WORDS = 30
"""In a shorter list, any sound may be rare."""
_MOST_NAMES = 1500
"""Of how many rare names similar ones are looked for."""
_MOST_NEIGHBOURS = 12
"""With how many words of a meaning a word is compared."""
_TRIPLE, _CAPITAL = re.compile(r"([^\W\d_])\1\1"), re.compile("[a-z][A-Z]")
_MAY_BE_MISTYPED = re.compile(rf"{_TRIPLE.pattern}|{_CAPITAL.pattern}|[][(){{}}]")


class Finding(NamedTuple):
    kind: str
    language: str
    subject: str
    detail: str


class Proofreader:
    """Words are given by their positions."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._language, self._meaning = lexicon.language_names, lexicon.meaning_names
        self._forms, self._form = numbered(lexicon.words.form)
        self._segments = [own.segments for own in lexicon.transcriptions]
        self.words = _grouped(lexicon.words.language, self._language, np.arange(len(lexicon)))
        self.meanings = {name: set(self._meaning[own]) for name, own in self.words.items()}
        """Both are by language."""
        self.sounds = self._words_by_sound()

    def slips(self) -> list[Finding]:
        words = _grouped(self._lexicon.words.meaning, self._meaning, np.arange(len(self._form)))
        languages = {name: set(self._language[own]) for name, own in words.items()}
        return [
            *self._symbols(),
            *self._duplicates(),
            *self._copied_languages(),
            *_similar_names("language", self.meanings),
            *_similar_names("meaning", languages),
            *self._typing(),
            *self._shifted_words(),
        ]

    def _some(self, words: Indices | list[int]) -> str:
        own = self._lexicon.words
        shown = (
            f"{own.form[at]} {self._meaning[at]!r}" + f" (line {own.line[at]})" * bool(own.line[at])
            for at in words[:3]
        )
        return "; ".join(shown) + f" and {len(words) - 3:,} more" * (len(words) > 3)

    def _words_by_sound(self) -> dict[tuple[str, str], Indices]:
        """For each sound of each language, the words that have it."""
        names, sounds = numbered(chain.from_iterable(self._segments))
        words = np.repeat(np.arange(len(self._form)), list(map(len, self._segments)))
        first = np.sort(np.unique(words * len(names) + sounds, return_index=True)[1])
        first = first[~np.isin(names, list(BOUNDARIES))[sounds[first]]]
        words, sounds = words[first], sounds[first]
        keys = self._lexicon.words.language[words] * len(names) + sounds
        return {
            (self._language[own[0]], names[key % len(names)]): own
            for key, own in _grouped(keys, keys, words).items()
        }

    def _symbols(self) -> Iterator[Finding]:
        """Unknown symbols; and sounds of a word or two, which other languages seldom have."""
        usual = {sound for (_, sound), own in self.sounds.items() if len(own) > 2}
        for (language, sound), own in self.sounds.items():
            is_rare = len(own) <= 2 - (sound in usual) and not is_tone(sound)
            if sound_class(sound) == UNKNOWN:
                yield Finding("unknown symbol", language, sound, self._some(own))
            elif is_rare and len(self.words[language]) >= _ENOUGH_WORDS:
                common = len(own) == 1 and len(self.sounds.get((language, plain(sound)), ())) > 2
                if common or sound not in usual:
                    hint = f". Is it {plain(sound)}?" if common else ""
                    yield Finding("rare sound", language, sound, self._some(own) + hint)

    def _slots(self) -> Indices:
        """For each word, a number for its language and meaning."""
        words = self._lexicon.words
        slots: Indices = words.language * (words.meaning.max() + 1) + words.meaning
        return slots

    def _duplicates(self) -> Iterator[Finding]:
        _, slots, sizes = np.unique(self._slots(), return_inverse=True, return_counts=True)
        same = defaultdict(list)
        for at in places(sizes[slots] > 1):
            sounds = (x for x in self._segments[at] if x not in BOUNDARIES)
            same[self._language[at], self._meaning[at], *sounds].append(at)
        for (language, meaning, *_), own in same.items():
            if own[1:]:
                yield Finding("duplicate word", language, meaning, self._some(own))

    def _copied_languages(self) -> Iterator[Finding]:
        words = self._lexicon.words.meaning * len(self._forms) + self._form
        first: dict[frozenset[int], str] = {}
        for language, rows in self.words.items():
            own = frozenset(words[rows].tolist())
            if len(own) > 9 and (other := first.setdefault(own, language)) != language:
                detail = f"All {len(own):,} words are the same."
                yield Finding("duplicate language", language, other, detail)

    def _typing(self) -> Iterator[Finding]:
        forms, form = self._forms, self._form
        is_gloss = each(name_key, forms)[form] == each(name_key, self._meaning)
        has_capitals = np.array([own[1:] != own[1:].lower() for own in forms])[form]
        glosses, capitals = (Counter(self._language[own]) for own in (is_gloss, has_capitals))
        for at in places(is_gloss | filled(each(_MAY_BE_MISTYPED.search, forms))[form]):
            text, language = forms[form[at]], self._language[at]
            kinds = {
                "open bracket": sum(map(text.count, "([{")) != sum(map(text.count, ")]}")),
                "triple letter": _TRIPLE.search(text),
                "stray capital": capitals[language] < 3 and _CAPITAL.search(text),
                "gloss as word": is_gloss[at] and glosses[language] < 3 and len(text) > 3,
            }
            if kind := next(filter(kinds.get, kinds), None):
                yield Finding(kind, language, self._meaning[at], self._some([at]))

    def _shifted_words(self) -> Iterator[Finding]:
        """Runs of words that are like the others' for the next meaning, as after a bad paste."""
        language, row = self._lexicon.words.language, numbered(self._meaning)[1]
        words = np.sort(np.unique(self._slots(), return_index=True)[1])  # No further synonyms.
        # The last row stands for the meanings past either end, and -1 for no word.
        samples = np.full((row.max() + 2, _MOST_NEIGHBOURS), -1)
        for at, own in _grouped(row[words], row[words], words).items():
            some = spread(own.tolist(), _MOST_NEIGHBOURS)
            samples[at, : len(some)] = some
        likeness = likeness_of_cells(self._forms)

        def fit(words: Indices, step: int) -> Any:
            best = np.zeros(len(words))
            for others in samples[row[words] + step].T:
                counts = (others >= 0) & (language[others] != language[words])
                best = np.maximum(best, counts * likeness(self._form[words], self._form[others]))
            return best

        strays = words[fit(words, 0) < 0.4]
        strays = strays[np.argsort(row[strays], kind="stable")]
        shifted = {"next": strays[fit(strays, 1) > 0.5], "previous": strays[fit(strays, -1) > 0.5]}
        found = {x: _grouped(language[own], self._language[own], own) for x, own in shifted.items()}
        for name in self._lexicon.languages.name:
            for which, own in ((x, own[name]) for x, own in found.items() if name in own):
                for run in np.split(own, np.flatnonzero(np.diff(row[own]) > 2) + 1):
                    if len(run) > 2:
                        detail = (
                            f"Like the others' words for the {which} meaning: {self._some(run)}"
                        )
                        yield Finding("shifted words", name, self._meaning[run[0]], detail)


def _grouped(keys: Indices, names: Objects | Indices, values: Indices) -> dict[Any, Indices]:
    """The values of each key, under its name. The keys are in the order in which they come."""
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    first, ordered = order[starts], values[order]
    spans = pairwise([*starts.tolist(), len(keys)])
    groups = sorted(zip(first.tolist(), names[first].tolist(), spans, strict=True))
    return {name: ordered[start:end] for _, name, (start, end) in groups}


def _similar_names(what: str, company: dict[str, set[str]]) -> Iterator[Finding]:
    """A mistyped name has few words, and they are missing from the name that it is like."""
    most = max(map(len, company.values()))
    full = {name.casefold(): name for name, own in company.items() if 2 * len(own) > most}
    rare = [name for name, own in company.items() if 2 * len(own) <= most]
    for name in rare[: _MOST_NAMES * 200 // max(200, len(full))]:
        apart = [key for key, other in full.items() if company[name].isdisjoint(company[other])]
        # To look among those few first spares most comparisons with all.
        if get_close_matches(name.casefold(), apart, 1, 0.74):
            (close,) = get_close_matches(name.casefold(), full, 1, 0.74)
            if close in apart:
                language = name if what == "language" else ""
                yield Finding(f"similar {what}", language, name, f"Is it {full[close]!r}?")

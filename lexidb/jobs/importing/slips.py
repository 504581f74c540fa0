"""What in a word list is likely to be a slip of the hand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import name_key
from lexidb.lexicon.records import BOUNDARIES, Segments
from lexidb.lexicon.rows import NamedWord
from lexidb.readers.layout.contents import spread
from lexidb.readers.layout.likeness import likeness
from lexidb.sounds.classes import UNKNOWN, is_tone, plain, sound_class

_ENOUGH_WORDS = 30
"""In a shorter list, any sound may be rare."""
_MOST_NAMES = 1500
"""Of how many rare names similar ones are looked for."""


class Finding(NamedTuple):
    kind: str
    language: str
    subject: str
    detail: str


def sounds_of(word: NamedWord, lexicon: Lexicon) -> Segments:
    return tuple(x for x in word.written(lexicon.notation).segments if x not in BOUNDARIES)


def find_slips(lexicon: Lexicon) -> list[Finding]:
    checks = (_symbols, _duplicates, _copied_languages, _similar_names, _typing, _shifted_words)
    return [finding for check in checks for finding in check(lexicon)]


def _some(words: Sequence[NamedWord]) -> str:
    return "; ".join(map(_shown, words[:3])) + (
        f" and {len(words) - 3:,} more" if words[3:] else ""
    )


def _shown(word: NamedWord) -> str:
    return f"{word.form} {word.meaning!r}" + (f" (line {word.line})" if word.line else "")


def _symbols(lexicon: Lexicon) -> Iterator[Finding]:
    """Unknown symbols; and sounds of a word or two, which other languages seldom have either."""
    words: dict[tuple[str, str], list[NamedWord]] = defaultdict(list)
    for word in lexicon.named_words():
        for sound in dict.fromkeys(sounds_of(word, lexicon)):
            words[word.language, sound].append(word)
    sizes = Counter(word.language for word in lexicon.named_words())
    usual = {sound for (_, sound), own in words.items() if len(own) > 2}
    for (language, sound), own in words.items():
        if sound_class(sound) == UNKNOWN:
            yield Finding("unknown symbol", language, sound, _some(own))
        elif (
            sizes[language] >= _ENOUGH_WORDS
            and len(own) <= 2 - (sound in usual)
            and not is_tone(sound)
        ):
            common = len(own) == 1 and len(words.get((language, plain(sound)), ())) > 2
            if common or sound not in usual:
                hint = f". Is it {plain(sound)}?" if common else ""
                yield Finding("rare sound", language, sound, _some(own) + hint)


def _duplicates(lexicon: Lexicon) -> Iterator[Finding]:
    same = defaultdict(list)
    for word in lexicon.named_words():
        same[word.language, word.meaning, sounds_of(word, lexicon)].append(word)
    for (language, meaning, _), own in same.items():
        if own[1:]:
            yield Finding("duplicate word", language, meaning, _some(own))


def _copied_languages(lexicon: Lexicon) -> Iterator[Finding]:
    words = defaultdict(set)
    for word in lexicon.named_words():
        words[word.language].add((word.meaning, word.form))
    first: dict[frozenset[tuple[str, str]], str] = {}
    for language, own in words.items():
        if len(own) > 9 and (other := first.setdefault(frozenset(own), language)) != language:
            yield Finding(
                "duplicate language", language, other, f"All {len(own):,} words are the same."
            )


def _similar_names(lexicon: Lexicon) -> Iterator[Finding]:
    """A mistyped name has few words, and they are missing from the name that it is like."""
    for what, other in (("language", "meaning"), ("meaning", "language")):
        company = defaultdict(set)
        for word in lexicon.named_words():
            company[getattr(word, what)].add(getattr(word, other))
        most = max(map(len, company.values()))
        full = {name.casefold(): name for name, own in company.items() if 2 * len(own) > most}
        rare = [name for name, own in company.items() if 2 * len(own) <= most]
        for name in rare[: _MOST_NAMES * 200 // max(200, len(full))]:
            for close in map(full.__getitem__, get_close_matches(name.casefold(), full, 1, 0.74)):
                if company[name].isdisjoint(company[close]):
                    language = name if what == "language" else ""
                    yield Finding(f"similar {what}", language, name, f"Is it {close!r}?")


def _typing(lexicon: Lexicon) -> Iterator[Finding]:
    is_gloss = Counter(
        w.language for w in lexicon.named_words() if name_key(w.form) == name_key(w.meaning)
    )
    has_capitals = Counter(
        w.language for w in lexicon.named_words() if w.form[1:] != w.form[1:].lower()
    )
    for word in lexicon.named_words():
        if sum(map(word.form.count, "([{")) != sum(map(word.form.count, ")]}")):
            yield Finding("open bracket", word.language, word.meaning, _shown(word))
        elif re.search(r"([^\W\d_])\1\1", word.form):
            yield Finding("triple letter", word.language, word.meaning, _shown(word))
        elif has_capitals[word.language] < 3 and re.search("[a-z][A-Z]", word.form):
            yield Finding("stray capital", word.language, word.meaning, _shown(word))
        elif (
            0 < is_gloss[word.language] < 3
            and len(word.form) > 3
            and name_key(word.form) == name_key(word.meaning)
        ):
            yield Finding("gloss as word", word.language, word.meaning, _shown(word))


def _shifted_words(lexicon: Lexicon) -> Iterator[Finding]:
    """Runs of words that are like the others' words for the next meaning, as after a bad paste."""
    meanings: dict[str, dict[str, NamedWord]] = defaultdict(dict)
    for word in lexicon.named_words():
        meanings[word.meaning].setdefault(word.language, word)
    rows = list(meanings.values())
    samples = [spread(list(row.values()), 12) for row in rows]

    def fit(word: NamedWord, row: int) -> float:
        others = samples[row] if 0 <= row < len(rows) else ()
        return max(
            (likeness(word.form, x.form) for x in others if x.language != word.language), default=0
        )

    for language in lexicon.languages.records().values():
        own = [(at, row[language.name]) for at, row in enumerate(rows) if language.name in row]
        strays = {at for at, word in own if fit(word, at) < 0.4}
        for step in (1, -1):
            runs: list[list[tuple[int, NamedWord]]] = []
            for at, word in own:
                if at in strays and fit(word, at + step) > 0.5:
                    if not runs or at > runs[-1][-1][0] + 2:
                        runs.append([])
                    runs[-1].append((at, word))
            for words in ([word for _, word in run] for run in runs if run[2:]):
                which = "next" if step > 0 else "previous"
                detail = f"Like the others' words for the {which} meaning: {_some(words)}"
                yield Finding("shifted words", language.name, words[0].meaning, detail)

"""Variants of a training list, so that the model meets lists unlike those that we have.

Some have few languages or meanings. In some, branches have changed sounds and replaced words, up to
the point where they are unrelated. Some are written in plain letters, and in some each word has
unrelated synonyms.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, UNKNOWN, Indices, Levels, Words
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Segments
from lexidb.numeric.network import product
from lexidb.scorers.adaptive.training.drift import drifted
from lexidb.sounds.features import basic_sound

MADE_UP = -1
_LETTERS = {"ʈ": "t", "ɖ": "d", "ɟ": "gj", "ʔ": "", "tʃ": "ch", "dʒ": "dzh", "tɕ": "c", "θ": "th"}
_LETTERS |= {"ð": "d", "ʃ": "sh", "ʒ": "zh", "ɕ": "s", "x": "kh", "ɣ": "gh", "χ": "h", "ɲ": "ny"}
_LETTERS |= {"ŋ": "ng", "ʎ": "ly", "ɬ": "lh", "ɾ": "r", "ʁ": "r", "j": "y", "ǃ": "q", "ɪ": "i"}
_LETTERS |= {"y": "u", "ɨ": "y", "ɯ": "u", "ʊ": "u", "ø": "o", "ə": "e", "ɛ": "e", "ɔ": "o"}
_LETTERS |= {"æ": "a", "ɑ": "a", "tone": "", "?": ""}


def _without_clashes(levels: Levels, sounds: list[Segments]) -> Levels:
    """Sets that are judged apart but have a word in common teach nothing about sounds."""
    numbers: dict[Segments, int] = {}
    form = np.array([numbers.setdefault(word, len(numbers)) for word in sounds])
    has = np.zeros((len(form), len(numbers)), np.float32)
    rows, columns = np.nonzero(levels == CERTAIN)
    has[rows, form[columns]] = 1
    return np.where((levels == APART) & (product(has, has.T) > 0), UNKNOWN, levels).astype(np.int8)


class Judged:
    """A lexicon with its judgements at hand."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.name, self.words = lexicon.name, lexicon.segmented
        words, count = lexicon.segmented, len(lexicon.segmented.languages)
        shared, cognate = np.zeros((2, count, count))
        self._levels: list[Levels] = []
        self._row = np.zeros(len(words), np.int64)
        for group in words.by_meaning:
            levels = lexicon.judgements.levels(group)
            self._levels.append(_without_clashes(levels, [words.sounds[i] for i in group]))
            self._row[group] = np.arange(len(group))
            cells = np.ix_(words.language[group], words.language[group])
            shared[cells] += 1
            cognate[cells] += levels >= CERTAIN
        self.kinship = cognate / (shared + 1) + np.eye(count)
        self.judged = np.flatnonzero(lexicon.judgements.judged)

    def levels(self, words: Indices) -> Levels:
        """As `Judgements.levels`. Words of different meanings are apart."""
        meaning = self.words.meaning[words]
        levels = np.full((len(words), len(words)), APART, np.int8)
        for one in set(meaning.tolist()):
            here = np.flatnonzero(meaning == one)
            rows = self._row[words[here]]
            levels[here[:, None], here] = self._levels[one][rows[:, None], rows]
        return levels


@dataclass(frozen=True)
class Variant:
    family: Judged
    source: Indices
    """The family's words that it has."""
    words: Words
    weight: float
    """Its share of the family's weight in training."""

    def levels(self, words: Indices) -> Levels:
        """What gold says of each two of its words. One that was made up is cognate with none."""
        source = self.source[words]
        real = np.flatnonzero(source != MADE_UP)
        levels = np.where(np.eye(len(words), dtype=np.bool_), CERTAIN, APART).astype(np.int8)
        levels[real[:, None], real] = self.family.levels(source[real])
        return levels


class Recipe(NamedTuple):
    languages: int
    meanings: int
    depth: float
    """How much made-up history is added: at 1, a branch replaces about a fifth of its words."""
    weight: float
    copies: int = 1
    lettered: bool = False
    strangers: int = 0
    """So many of the languages are made unrelated to all others."""
    unrelated_branches: int = 0
    synonyms: float = 0
    """About so many unrelated synonyms are made up for each word."""


RECIPES = (
    Recipe(45, 150, depth=0, weight=4),
    Recipe(24, 200, depth=0.7, weight=1.5),
    Recipe(32, 100, depth=1.5, weight=1.5),
    Recipe(10, 150, depth=0, weight=1),
    Recipe(8, 200, depth=0.5, weight=1, lettered=True),
    Recipe(6, 200, depth=1, weight=0.5),
    Recipe(4, 200, depth=0, weight=0.5),
    Recipe(2, 250, depth=0, weight=0.2, copies=2),
    Recipe(3, 200, depth=9, weight=0.3),
    Recipe(8, 200, depth=0, weight=1, strangers=3),
    Recipe(6, 200, depth=0.5, weight=1, strangers=2, lettered=True),
    Recipe(2, 200, depth=0, weight=0.3, strangers=1),
    Recipe(16, 120, depth=0.2, weight=0.7, unrelated_branches=2),
    Recipe(12, 100, depth=0.3, weight=0.7, synonyms=1),
    Recipe(9, 80, depth=0, weight=1, synonyms=3.5),
    Recipe(12, 20, depth=0.3, weight=0.3),
    Recipe(5, 4, depth=0.3, weight=0.04, copies=6),
    Recipe(6, 3, depth=1.5, weight=0.06, copies=12, strangers=2),
    Recipe(8, 15, depth=1, weight=0.3, strangers=3),
)
MOST_PAIRS = 120_000
"""A variant with more pairs has fewer meanings than its recipe says."""
_SPELLING_COPIES = 3
"""Judged lists of spellings are scarce, so each is used more."""


def variants(family: Judged, random: np.random.Generator) -> Iterator[Variant]:
    copies = _SPELLING_COPIES if family.words.notation == "spelling" else 1
    for recipe in RECIPES:
        for _ in range(recipe.copies * copies):
            if variant := _variant(family, recipe, random):
                yield variant


def _variant(family: Judged, recipe: Recipe, random: np.random.Generator) -> Variant | None:
    whole = family.words
    chosen = random.permutation(len(whole.languages))[: recipe.languages]
    source = family.judged[np.isin(whole.language[family.judged], chosen)]
    source, meaning = _replace_words(family, source, chosen, recipe, random)
    order = random.permutation(len(whole.meanings))[: recipe.meanings]
    sizes = np.bincount(meaning, minlength=len(whole.meanings))[order] * (1 + recipe.synonyms)
    kept = np.isin(meaning, order[: np.searchsorted(np.cumsum(sizes**2 / 2), MOST_PAIRS) + 1])
    if not kept.any():
        return None
    source = source[kept]
    segments = [whole.segments[word] for word in source.tolist()]
    words = replace(
        whole, language=whole.language[source], meaning=meaning[kept], segments=segments
    )
    words = words.at(np.arange(len(source)))
    if recipe.depth and words.notation == "phonetic":
        present = np.unique(whole.language[source])
        kinship = family.kinship[np.ix_(present, present)]
        words = drifted(
            words, list(_branches(kinship, np.arange(len(present)), random)), recipe.depth, random
        )
    if recipe.lettered and words.notation == "phonetic":
        words = replace(words, segments=list(map(_spell, words.segments)), notation="spelling")
    if recipe.synonyms:
        words = with_synonyms(words, random.poisson(recipe.synonyms, len(words)), random)
        source = np.append(source, np.full(len(words) - len(source), MADE_UP))
    return Variant(family, source, words, recipe.weight)


def _replace_words(
    family: Judged, source: Indices, languages: Indices, recipe: Recipe, random: np.random.Generator
) -> tuple[Indices, Indices]:
    """Let each branch shuffle the words of some meanings. Gives words and new meanings."""
    words = family.words
    count = len(words.meanings)
    origin = np.tile(np.arange(count), (len(words.languages), 1))
    stability = random.gamma(2, 0.5, count)
    for number, branch in enumerate(_branches(family.kinship, languages, random)):
        rate = recipe.depth * random.exponential(0.5) * (len(branch) / len(languages)) ** 0.3 * 0.6
        rate = np.inf if number < recipe.unrelated_branches else rate
        lost = random.permutation(np.flatnonzero(random.random(count) > np.exp(-rate * stability)))
        origin[np.ix_(branch, lost)] = origin[np.ix_(branch, np.roll(lost, 1))]
    for stranger in languages[: recipe.strangers]:
        origin[stranger] = random.permutation(count)
    words_of: dict[tuple[int, int], list[int]] = {}
    for word in source.tolist():
        words_of.setdefault((words.language[word], words.meaning[word]), []).append(word)
    found = [
        (word, meaning)
        for language in languages.tolist()
        for meaning, taken in enumerate(origin[language].tolist())
        for word in words_of.get((language, taken), ())
    ]
    table = np.array(found, np.int64).reshape(-1, 2)
    return table[:, 0], table[:, 1]


def _branches(
    kinship: np.ndarray, languages: Indices, random: np.random.Generator
) -> Iterator[Indices]:
    """Split the languages in two, around two distant ones, and so on. Parents come first."""
    if len(languages) > 1:
        table = kinship[np.ix_(languages, languages)]
        one = int(np.argmin(table[random.integers(len(languages))]))
        nearer = table[one] > table[np.argmin(table[one])]
        for branch in (languages[nearer], languages[~nearer]):
            if 0 < len(branch) < len(languages):
                yield branch
                yield from _branches(kinship, branch, random)


def with_synonyms(words: Words, counts: Indices, random: np.random.Generator) -> Words:
    """After the words, so many unrelated synonyms of each, spliced from two of its language."""
    of = np.repeat(np.arange(len(words)), counts)
    order, size = np.argsort(words.language, kind="stable"), np.bincount(words.language)
    language = words.language[of]
    drawn = order[
        (np.cumsum(size) - size)[language] + random.integers(size[language], size=(2, len(of)))
    ]
    halves = ((words.sounds[one], words.sounds[other]) for one, other in drawn.T.tolist())
    made = [head[: (len(head) + 1) // 2] + tail[len(tail) // 2 :] for head, tail in halves]
    return replace(
        words,
        language=np.append(words.language, language),
        meaning=np.append(words.meaning, words.meaning[of]),
        segments=[*words.segments, *made],
    )


def _spell(word: Segments) -> Segments:
    symbols = (basic_sound(segment).symbol for segment in word)
    return tuple("".join(_LETTERS.get(symbol, symbol) for symbol in symbols)) or ("h",)

"""Words as arrays of sounds, in an order that does not depend on the rows of the file."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexidb.lexicon.arrays import Codes, Floats, Indices, Ragged, Words, compacted
from lexidb.lexicon.trained import GAP
from lexidb.sounds.features import SOUNDS, UNKNOWN, basic_sound

MOST_SYMBOLS = 200
"""Rarer segments are counted as their basic sound."""

BASICS = 64
"""Room for the basic sounds and the gap. A letter of a spelling has its sound's code plus this."""
BASIC_GAP = len(SOUNDS)
CONSONANT, VOWEL, TONE, NOTHING = range(4)
_KINDS = {"consonant": CONSONANT, "unknown": CONSONANT, "vowel": VOWEL, "tone": TONE}
KIND_OF_BASIC = np.array([*(_KINDS[sound.kind] for sound in SOUNDS), NOTHING], np.int32)
_CODE_OF = {sound: code for code, sound in enumerate(SOUNDS)}

POSITIONS = 9
SURPRISES = (1.0, 2.0)
CONTEXTS = POSITIONS * (len(SURPRISES) + 1)


@dataclass(frozen=True)
class Alphabet:
    symbols: list[str]
    """The words' segments, and last the gap."""
    code_of: dict[str, int]
    """Any segment's place among the symbols."""
    basic: Codes
    """Each symbol's basic sound."""
    spelled: bool

    @classmethod
    def of(cls, words: Words) -> "Alphabet":
        coded = words.coded
        frequency = dict(zip(coded.symbols, np.bincount(coded.sounds.values).tolist(), strict=True))
        common = set(sorted(frequency, key=lambda s: (-frequency[s], s))[:MOST_SYMBOLS]) - {GAP}
        kept = {sound: sound if sound in common else _stand_in(sound) for sound in frequency}
        symbols = sorted(set(kept.values()))
        number = {symbol: code for code, symbol in enumerate(symbols)}
        code_of = {sound: number[symbol] for sound, symbol in kept.items()}
        basic = np.array([*(_CODE_OF[basic_sound(s)] for s in symbols), BASIC_GAP], np.int32)
        return cls([*symbols, GAP], code_of, basic, words.notation == "spelling")

    def encoded(self, words: Words) -> Ragged:
        codes = np.array([self.code_of[sound] for sound in words.coded.symbols], np.int32)
        return Ragged(codes[words.coded.sounds.values], words.coded.sounds.start)


@dataclass(frozen=True)
class Encoded:
    """Words sorted by meaning, language and sounds. All their sounds lie end to end as tokens.

    One more token, the last, stands for the gap.
    """

    position: Indices
    """Where each word is in the `Words`."""
    rank: Indices
    """The reverse: where each of the `Words` is here."""
    precedence: Indices
    """Each word's place in an order that ignores meanings. The earlier of two words goes on top."""
    languages: list[str]
    language: Indices
    meaning: Indices
    spelled: bool
    symbols: list[str]
    """The list's segments, and last the gap."""
    symbol_basic: Codes
    start: Indices
    """Word i has the tokens from start[i] up to start[i + 1]."""
    symbol: Codes
    basic: Codes
    context: Codes
    """A token's place in its word, and how predictable it is there."""
    surprise: Floats
    """How unexpected a token is in its language, in nats. Common affixes have little."""

    @cached_property
    def length(self) -> Indices:
        return np.diff(self.start)

    @cached_property
    def kind(self) -> Codes:
        return KIND_OF_BASIC[self.basic % BASICS]

    @cached_property
    def symbol_kind(self) -> Codes:
        return KIND_OF_BASIC[self.symbol_basic]

    @cached_property
    def meaning_bounds(self) -> list[int]:
        """Meaning i has the words from bound i up to bound i + 1."""
        return [0, *np.cumsum(np.bincount(self.meaning)).tolist()]

    @property
    def tokens(self) -> tuple[Indices, Codes, Codes, Codes]:
        return self.start, self.basic, self.context, self.symbol

    @cached_property
    def shapes(self) -> Floats:
        """The square roots of each word's sounds, consonants, vowels, tones and surprise."""
        rows = (None, *(self.kind[:-1] == kind for kind in range(NOTHING)), self.surprise[:-1])
        sums = [np.bincount(self.word_of_token, row, len(self.position)) for row in rows]
        return np.sqrt(np.stack(sums, axis=1, dtype=np.float32))

    @cached_property
    def word_of_token(self) -> Indices:
        return np.repeat(np.arange(len(self.position)), self.length)


def encode(words: Words) -> Encoded:
    words = words.by_rank()
    language, meaning = words.language, words.meaning
    precedence = np.argsort(np.lexsort((words.coded.order, language)))
    position = np.lexsort((precedence, meaning))
    language, meaning = language[position], meaning[position]
    alphabet = Alphabet.of(words)
    sounds, ends = alphabet.encoded(words).at(position), words.coded.ends_morpheme
    symbol, start = np.append(sounds.values, np.int32(len(alphabet.symbols) - 1)), sounds.start
    basic = alphabet.basic[symbol]
    surprise = _surprise(basic[:-1], start, language)
    place = _places(KIND_OF_BASIC[basic[:-1]], start, ends[words.coded.sounds.places(position)])
    context = place + POSITIONS * np.digitize(surprise, SURPRISES)
    return Encoded(
        position,
        np.argsort(position),
        precedence[position],
        list(words.languages),
        language,
        meaning,
        alphabet.spelled,
        alphabet.symbols,
        alphabet.basic,
        start,
        symbol,
        basic + np.int32(BASICS * alphabet.spelled),
        np.append(context, 0).astype(np.int32),
        np.append(surprise, 0).astype(np.float32),
    )


def _stand_in(segment: str) -> str:
    sound = basic_sound(segment)
    return "⁰" if sound.kind == "tone" else sound.symbol


def unknown_segments(words: Words) -> list[str]:
    return [segment for segment in words.coded.symbols if basic_sound(segment) == UNKNOWN]


def _places(kind: Codes, start: Indices, ends_morpheme: np.ndarray) -> Indices:
    """Each token's place, a number below POSITIONS.

    It is a tone; a vowel that is initial, final, the first, or another; or a consonant that starts
    the word, starts a later morpheme, stands before a vowel, or does not.
    """
    first, last = np.zeros((2, len(kind)), np.bool_)
    first[start[:-1]] = last[start[1:] - 1] = True
    after_break = np.roll((kind == TONE) | ends_morpheme, 1)
    vowel = kind == VOWEL
    vowels = np.cumsum(vowel)
    first_vowel = vowels - np.repeat((vowels - vowel)[start[:-1]], np.diff(start)) == 1
    before_vowel = np.roll(vowel, -1) & ~last
    cases = [kind == TONE, vowel & first, vowel & last & ~first_vowel, vowel & first_vowel, vowel]
    return np.select([*cases, first, after_break, before_vowel], range(POSITIONS - 1), 8)


def _surprise(basic: Codes, start: Indices, language: Indices) -> Floats:
    """How hard each token is to guess from the two before it, or the two after it, if easier.

    The guess rests on the other tokens of the same language.
    """
    length = np.diff(start)
    own = np.repeat(language, length)
    from_start = np.arange(len(basic)) - np.repeat(start[:-1], length)
    from_end = np.repeat(length, length) - 1 - from_start

    def others(key: Indices) -> Indices:
        return np.bincount(key)[key] - 1

    alone = (others(own * BASICS + basic) + 20 * 0.06) / (others(own) + 20)
    guesses = []
    for direction, room in ((1, from_start), (-1, from_end)):
        key, guess = own, alone
        for distance in (1, 2):
            neighbour = np.roll(basic, direction * distance)
            key = compacted(key * BASICS + np.where(room >= distance, neighbour, BASIC_GAP))
            guess = (others(compacted(key * BASICS + basic)) + 8 * guess) / (others(key) + 8)
        guesses.append(guess)
    return -np.log(np.maximum(*guesses)).astype(np.float32)

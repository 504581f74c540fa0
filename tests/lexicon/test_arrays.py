"""Words as numbers, against plain references."""

from itertools import pairwise, product

import numpy as np
import pytest

from lexidb.history.skeletons import BASE, broad_class, skeleton_of_each
from lexidb.lexicon.arrays import CodedWords, Words, compacted, distinct_keys
from lexidb.partition.result import numbered


@pytest.fixture
def words():
    random, pieces = np.random.default_rng(0), ["p", "b", "t", "a", "i", "h", "⁵", "+"]
    drawn = (random.choice(pieces, random.integers(1, 7)).tolist() for _ in range(600))
    segments = [tuple(word) for word in drawn if set(word) != {"+"}]
    return Words(["L"], ["m"], *np.zeros((2, len(segments)), np.int64), segments, "phonetic")


def test_coded_words_say_what_their_segments_say(words):
    coded = words.coded
    assert [tuple(coded.symbols[x] for x in row) for row in coded.sounds] == words.sounds
    ends = (b == "+" for own in words.segments for a, b in pairwise((*own, "")) if a != "+")
    assert coded.ends_morpheme.tolist() == list(ends)
    for a, b in product(range(0, len(words), 7), range(len(words))):
        assert (coded.order[a] < coded.order[b]) == (words.segments[a] < words.segments[b])
        assert (coded.form[a] == coded.form[b]) == (words.sounds[a] == words.sounds[b])


def test_some_words_are_coded_as_if_they_had_come_alone(words):
    assert len(words.coded.symbols) == 7
    some = words.at(np.array([i for i, own in enumerate(words.sounds) if "b" not in own][::-1]))
    alone = CodedWords.of(some.segments)
    assert (some.coded.symbols, list(some.coded.sounds)) == (alone.symbols, list(alone.sounds))


def test_skeletons(words):
    def plain(sounds):
        digits, vowels = list(filter(None, map(broad_class, sounds))) or [0], broad_class("i")
        found = [digits[0] if digits[0] < vowels else broad_class("h")]
        found += [digit for before, digit in pairwise(digits) if before != digit < vowels]
        first, second, third, *_ = *found, next((x for x in digits if x >= vowels), 0), 0, 0
        return (first * BASE + second) * BASE + third

    assert skeleton_of_each(words).tolist() == list(map(plain, words.sounds))


@pytest.mark.parametrize(("least", "most", "size"), [(0, 9, 50), (-5, 10**9, 50), (0, 9, 0)])
def test_keys_are_numbered_by_size_and_by_first_use(least, most, size):
    keys = np.tile(np.random.default_rng(0).integers(least, most, size), 2)
    assert compacted(keys).tolist() == np.unique(keys, return_inverse=True)[1].tolist()
    assert all(map(np.array_equal, distinct_keys(keys), np.unique(keys, return_inverse=True)))
    assert numbered(keys).tolist() == list(map(list(dict.fromkeys(keys)).index, keys))
